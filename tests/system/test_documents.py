import pytest

from cosd.protocol.shapes import ShapeError
from cosd.system import documents

TEXT = 'name = "Zoë 张 🙂"\nsize = 1\n'
ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_byte_order_mark_names_the_encoding(encoding, line_end):
    assert documents.decode(f"\ufeff{TEXT}".replace("\n", line_end).encode(encoding)) == TEXT
    assert documents.decode("\ufeff".encode(encoding)) == ""


@pytest.mark.parametrize("text", [TEXT, "", "a\0b\0", "\0a\0b", "a\0\0\0", "+/v8-hello"])
def test_bytes_without_a_mark_are_utf8_whatever_they_look_like(text):
    assert documents.decode(text.encode()) == text


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (b"\n\ncaf\xe9", 3),
        (b"\xef\xbb\xbf\n\n\xe9", 3),
        (TEXT.encode("utf-16-le"), 1),
        ("\ufeffa".encode("gb18030"), 1),
        (b"\x0e\xfe\xffscsu", 1),
        (b"\x89PNG\r\n\x1a\n", 1),
    ],
)
def test_other_bytes_are_refused_with_the_line(data, line):
    with pytest.raises(ShapeError, match=f"line {line} is not UTF-8; save the file as UTF-8"):
        documents.decode(data)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("\ufeff上\r\nab".encode("utf-16-le")[:-1], "UTF-16, but is damaged at line 2"),
        ("\ufeff\ud800a".encode("utf-16-be", "surrogatepass"), "UTF-16, but is damaged at line 1"),
        ("\ufeff\n\na".encode("utf-32-le")[:-1], "UTF-32, but is damaged at line 3"),
    ],
)
def test_a_damaged_file_is_reported_in_its_own_encoding(data, words):
    with pytest.raises(ShapeError, match=words):
        documents.decode(data)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("mark", "encoding"), [("", "utf-8"), *(("\ufeff", each) for each in ENCODINGS)])
def test_an_edited_document_is_saved_as_the_original_was(mark, encoding, line_end):
    original = (mark + TEXT).replace("\n", line_end).encode(encoding)
    assert documents.encode_like(documents.decode(original), original) == original
