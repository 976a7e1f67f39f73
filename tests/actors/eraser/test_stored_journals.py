from cosd.actors.eraser import removal
from cosd.actors.eraser.record import Pruning, Removal
from cosd.system.home import Home
from promises import journals


def test_every_stored_journal_still_replays_when_all_of_it_is_pruned(tmp_path):
    """These journals hold every type of event, and a preview fails unless the pruned events replay."""
    pruned = 0
    for dump in journals.STORED.glob("*.sql"):
        home = Home(tmp_path / dump.stem)
        home.prepare()
        journals.opened(dump, home.path).replace(home.journal)
        found = removal.preview(home, Removal("all", pruning=Pruning(before=1e12)))
        assert found.consequences == (), dump.name
        pruned += found.matches
    assert pruned > 100
