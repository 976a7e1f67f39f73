"""A stand-in for one repository on GitHub Enterprise Server, with the same methods as the tests' Gitea."""

import itertools
import os
import re
import subprocess
from datetime import UTC, datetime

from .bare_repository import GIT, BareRepository
from .github_server import ApiError, GitHubServer, loopback

ACTIONS = {"id": 15368, "slug": "github-actions"}
_VERDICTS = {"approve": "APPROVED", "request-changes": "CHANGES_REQUESTED", "comment": "COMMENTED"}
_STATES = {"passed": "success", "failed": "failure"}
_CLOSES = re.compile(r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)", re.IGNORECASE)


class GitHub(GitHubServer):
    """An empty public repository. `owner` and `reviewer` may write to it, but not administer it."""

    kind = "github"
    name = "acme/project"
    PAGE = 100

    def __init__(self, folder):
        super().__init__()
        self.repository = BareRepository(folder / "project.git")
        self.clone_url = f"{self.url}/{self.name}.git"
        self.other_requests = []
        """These reached a second host, which serves the logs and is named in the `Link` headers."""
        self.link_url = self._closing.enter_context(loopback(self._serve_log, self.other_requests))
        self.permissions = {"owner": "write", "reviewer": "write", "stranger": "read"}
        self.tokens |= {f"password-of-{user}": user for user in self.permissions}
        self.is_working_out_merges = False
        self.logs, self.env = {}, {}
        self._ids = itertools.count(1000)
        self._issues, self._pulls, self._protections, self._rulesets = {}, {}, {}, {}
        self._runs, self._statuses = [], {}
        self.renew_token()

    # What a test does on the forge

    def push_url(self, by="reviewer"):
        return self.clone_url.replace("://", f"://{by}:password-of-{by}@")

    def push(self, folder, *refspecs, by="reviewer"):
        command = [GIT, "push", "--quiet", self.push_url(by), *refspecs]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    def grant(self, user, permission):
        self.permissions[user] = permission

    def renew_token(self):
        self.token = self.env["GH_ENTERPRISE_TOKEN"] = f"ghp_{os.urandom(18).hex()}"
        self.tokens[self.token] = "owner"

    def revoke_token(self):
        del self.tokens[self.token]

    def protect(self, branch, checks=(), approvals=0, up_to_date=False, ruleset=False, app=None):
        """Add classic protection, or a ruleset. With `app`, only that app's checks count."""
        rules = {"checks": list(checks), "approvals": approvals, "up_to_date": up_to_date, "app": app}
        (self._rulesets if ruleset else self._protections)[branch] = rules
        self.repository.protect(branch)

    def new_issue(self, title, text, by="reviewer"):
        with self.lock:
            number = len(self._issues) + 1
            issue = self._post(by, text) | {"number": number, "title": title, "state": "open"}
            self._issues[number] = {
                "fields": issue | {"html_url": self._page("issues", number)},
                "comments": [],
            }
            return number

    def pulls(self):
        with self.lock:
            return [
                {
                    "number": number,
                    "title": self._issues[number]["fields"]["title"],
                    "text": self._issues[number]["fields"]["body"] or "",
                    **{name: pull[name] for name in ("branch", "head", "base")},
                    "state": "merged" if pull["merge_commit"] else self._issues[number]["fields"]["state"],
                }
                for number, pull in self._pulls.items()
            ]

    def is_issue_open(self, number):
        return self._issues[number]["fields"]["state"] == "open"

    def set_check(self, sha, name, state, description="", log="", app=ACTIONS):
        """Report pending, passed, failed or a conclusion, as a check run. Without an app it is a status."""
        id_, state = next(self._ids), _STATES.get(state, state)
        if app is None:
            self._statuses[sha, name] = {
                "id": id_,
                "context": name,
                "state": state,
                "description": description,
            }
            return
        run = {"id": id_, "head_sha": sha, "name": name, "app": app, "html_url": self._page("runs", id_)}
        run["status"], run["conclusion"] = (
            ("in_progress", None) if state == "pending" else ("completed", state)
        )
        self.logs[id_] = "\ufeff" + "".join(
            f"2027-01-01T00:00:00.1234567Z {each}\r\n" for each in log.splitlines()
        )
        self._runs.append(run | {"output": {"title": None, "summary": description or None, "text": None}})

    def comment(self, number, text, by="reviewer"):
        self._issues[number]["comments"].append(comment := self._post(by, text))
        return comment

    def comment_on_line(self, number, path, line, text, by="reviewer", deleted=False, commit=None, **fields):
        with self.lock:
            pull = self._pulls[number]
            commit = commit or pull["head"]
            hunk = self.repository.hunk(self.repository.branches[pull["base"]], commit, path, line, deleted)
            place = {
                "path": path,
                "diff_hunk": hunk,
                "side": "LEFT" if deleted else "RIGHT",
                "subject_type": "line",
            }
            place |= {"commit_id": commit, "original_commit_id": commit, "line": line, "original_line": line}
            review = self.review(number, "comment", by=by, commit=commit)
            pull["lines"].append(self._post(by, text) | place | {"pull_request_review_id": review} | fields)

    def answer(self, number, text, by="reviewer", to=None):
        """Answer in a thread, by default in the first."""
        with self.lock:
            lines = self._pulls[number]["lines"]
            first = next(each for each in lines if to in (None, each["id"]))
            links = {
                "in_reply_to_id": first["id"],
                "pull_request_review_id": self.review(number, "comment", by=by),
            }
            lines.append(first | self._post(by, text) | links)
            return lines[-1]

    def review(self, number, verdict, text="", by="reviewer", commit=None):
        post, pull = self._post(by, text), self._pulls[number]
        post |= {"body": text, "state": _VERDICTS[verdict], "commit_id": commit or pull["head"]}
        post["submitted_at"] = post.pop("created_at")
        pull["reviews"].append(post)
        return post["id"]

    def draft_review(self, number, path, line, text, by="reviewer"):
        with self.lock:
            self.comment_on_line(number, path, line, text, by)
            self._pulls[number]["reviews"][-1] |= {"state": "PENDING", "body": text}
            del self._pulls[number]["reviews"][-1]["submitted_at"]

    def dismiss(self, number, review):
        next(each for each in self._pulls[number]["reviews"] if each["id"] == review)["state"] = "DISMISSED"

    def make_draft(self, number):
        self._pulls[number]["draft"] = True

    def comments(self, number):
        found = self._issues[number]["comments"] + self._pulls.get(number, {}).get("lines", [])
        return [
            {
                "author": each["user"]["login"],
                "text": each["body"],
                "path": each.get("path", ""),
                "line": each.get("original_line", 0),
            }
            for each in sorted(found, key=lambda each: each["id"])
        ]

    def merge(self, number, method="squash"):
        """Merge the pull request as an administrator, whatever its checks and reviews say."""
        with self.lock:
            pull, issue = self._pulls[number], self._issues[number]["fields"]
            message = f"{issue['title']} (#{number})"
            pull["merge_commit"] = self.repository.merge(pull["base"], pull["head"], method, message)
            for closed in {number, *map(int, _CLOSES.findall(issue["body"] or ""))} & self._issues.keys():
                self.close(closed)

    def close(self, number):
        self._issues[number]["fields"]["state"] = "closed"

    # What the server needs

    def routes(self):
        return [
            ("GET /user", lambda query: {"login": "owner"}),
            (r"GET ~/issues/(\d+)", self._get_issue),
            (r"GET ~/issues/(\d+)/comments", lambda number, _: _found(self._issues, number)["comments"]),
            (r"POST ~/issues/(\d+)/comments", self._create_comment),
            ("GET ~/pulls", self._list_pulls),
            ("POST ~/pulls", self._create_pull),
            (r"GET ~/pulls/(\d+)", self._get_pull),
            (r"PATCH ~/pulls/(\d+)", self._change_pull),
            (r"PUT ~/pulls/(\d+)/merge", self._merge_pull),
            (r"GET ~/pulls/(\d+)/reviews", lambda number, _: _found(self._pulls, number)["reviews"]),
            (r"GET ~/pulls/(\d+)/comments", lambda number, _: _found(self._pulls, number)["lines"]),
            (r"POST ~/pulls/(\d+)/comments/(\d+)/replies", self._create_reply),
            ("GET ~/branches/([^/]+)", self._get_branch),
            ("GET ~/rules/branches/([^/]+)", self._get_rules),
            ("GET ~/commits/([^/]+)/check-runs", lambda sha, _: {"check_runs": self._runs_of(sha)[::-1]}),
            ("GET ~/commits/([^/]+)/status", lambda sha, _: {"sha": sha, "statuses": self._statuses_of(sha)}),
            (r"GET ~/actions/jobs/(\d+)/logs", self._get_log),
            ("GET ~/collaborators/([^/]+)/permission", self._get_permission),
        ]

    def can_write(self, user):
        return self.permissions.get(user) in ("write", "admin")

    def after_push(self):
        for number, pull in self._pulls.items():
            head = self.repository.branches.get(pull["branch"])
            if head is None:
                self.close(number)
            elif self.is_issue_open(number) and head != pull["head"]:
                pull["head"] = head
                self.repository.git("update-ref", f"refs/pull/{number}/head", head)

    def _serve_log(self, request):
        log = self.logs.get(int(request.path.strip("/")))
        return (404, {}, b"") if log is None else (200, {"Content-Type": "text/plain"}, log.encode())

    # The API

    def _page(self, kind, number):
        return f"{self.url}/{self.name}/{kind}/{number}"

    def _post(self, by, text):
        """Everyone is a member of the organisation, which says nothing about write access."""
        at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        user = by and {"login": by}
        return {
            "id": next(self._ids),
            "user": user,
            "body": text or None,
            "created_at": at,
            "author_association": "MEMBER",
        }

    def _get_issue(self, number, query):
        return _found(self._issues, number)["fields"] | (
            {"pull_request": {}} if number in self._pulls else {}
        )

    def _create_comment(self, number, sent):
        _found(self._issues, number)
        return self.comment(number, _limited(sent["body"]), "owner")

    def _create_reply(self, number, to, sent):
        pull = _found(self._pulls, number)
        _found({each["id"]: each for each in pull["lines"] if "in_reply_to_id" not in each}, to)
        if any(each["state"] == "PENDING" and each["user"]["login"] == "owner" for each in pull["reviews"]):
            raise ApiError(
                422, "Validation Failed", "user_id can only have one pending review per pull request"
            )
        return self.answer(number, _limited(sent["body"]), "owner", to)

    def _short_pull(self, number):
        pull, repository = _found(self._pulls, number), {"id": 1}
        return self._issues[number]["fields"] | {
            "html_url": self._page("pull", number),
            "draft": pull["draft"],
            "merge_commit_sha": pull["merge_commit"] or "f" * 40,  # An open pull request has a trial merge.
            "head": {"ref": pull["branch"], "sha": pull["head"], "repo": repository},
            "base": {"ref": pull["base"], "sha": self.repository.branches[pull["base"]], "repo": repository},
        }

    def _list_pulls(self, query):
        return [
            self._short_pull(number)
            for number, pull in self._pulls.items()
            if self.is_issue_open(number) and query.get("head") in (None, f"acme:{pull['branch']}")
        ]

    def _get_pull(self, number, query=None):
        short, state = self._short_pull(number), self._merge_state(number)[0]
        mergeable = None if state == "unknown" else state != "dirty"
        merged = bool(self._pulls[number]["merge_commit"])
        return short | {"merged": merged, "mergeable": mergeable, "mergeable_state": state}

    def _create_pull(self, sent):
        branch, base, branches = sent["head"], sent["base"], self.repository.branches
        if branch not in branches or base not in branches:
            raise ApiError(422, "Validation Failed", "The head or the base is invalid")
        if self._list_pulls({"head": f"acme:{branch}"}):
            raise ApiError(422, "Validation Failed", f"A pull request already exists for acme:{branch}.")
        if self.repository.compare(branches[base], branches[branch])[0] == branches[branch]:
            raise ApiError(422, "Validation Failed", f"No commits between {base} and {branch}")
        number = self.new_issue(_limited(sent["title"], 256), _limited(sent.get("body", "")), "owner")
        self._pulls[number] = {"branch": branch, "base": base, "head": "", "merge_commit": "", "draft": False}
        self._pulls[number] |= {"reviews": [], "lines": []}
        self.after_push()
        return self._get_pull(number)

    def _change_pull(self, number, sent):
        _found(self._pulls, number)
        for name, value in sent.items():
            self._issues[number]["fields"][name] = _limited(value, 256 if name == "title" else 65536)
        return self._get_pull(number)

    def _merge_state(self, number):
        """Return `mergeable_state`, and the words with which a merge is refused."""
        pull = self._pulls[number]
        if self.is_working_out_merges or not self.is_issue_open(number):
            return "unknown", "Pull Request is not mergeable"
        base = self.repository.branches[pull["base"]]
        merge_base, tree = self.repository.compare(base, pull["head"])
        if tree is None:
            return "dirty", "Pull Request is not mergeable"
        if pull["draft"]:
            return "draft", "Pull Request is still a draft"
        results = {each["name"]: each["conclusion"] for each in self._runs_of(pull["head"])}
        results |= {each["context"]: each["state"] for each in self._statuses_of(pull["head"])}
        verdicts = {
            each["user"]["login"]: each["state"]
            for each in pull["reviews"]
            if each["state"] not in ("COMMENTED", "PENDING") and self.can_write(each["user"]["login"])
        }
        for rules in filter(None, [self._protections.get(pull["base"]), self._rulesets.get(pull["base"])]):
            if rules["up_to_date"] and merge_base != base:
                return "behind", "The head branch is not up to date with the base branch."
            for name in rules["checks"]:
                if results.get(name) not in ("success", "neutral", "skipped"):
                    return "blocked", f'Required status check "{name}" is expected.'
            states = list(verdicts.values())
            if rules["approvals"] and (
                states.count("APPROVED") < rules["approvals"] or "CHANGES_REQUESTED" in states
            ):
                return "blocked", "An approving review is required by reviewers with write access."
        return "clean", ""

    def _merge_pull(self, number, sent):
        pull = _found(self._pulls, number)
        if obstacle := self._merge_state(number)[1]:
            raise ApiError(405, obstacle)
        if sent.get("sha", pull["head"]) != pull["head"]:
            raise ApiError(409, "Head branch was modified. Review and try the merge again.")
        self.merge(number, sent.get("merge_method", "merge"))
        return {"sha": pull["merge_commit"], "merged": True, "message": "Pull Request successfully merged"}

    def _get_branch(self, name, query):
        sha, rules = _found(self.repository.branches, name), self._protections.get(name)
        names = rules["checks"] if rules else []
        required = {"enforcement_level": "non_admins" if names else "off", "contexts": names}
        required["checks"] = [{"context": each, "app_id": rules["app"]} for each in names]
        return {
            "name": name,
            "commit": {"sha": sha},
            "protected": bool(rules or name in self._rulesets),
            "protection": {"enabled": bool(rules), "required_status_checks": required},
        }

    def _get_rules(self, name, query):
        if not (rules := self._rulesets.get(name)):
            return []
        app = {"integration_id": rules["app"]} if rules["app"] else {}
        checks = {
            "required_status_checks": [{"context": each} | app for each in rules["checks"]],
            "strict_required_status_checks_policy": rules["up_to_date"],
        }
        reviews = {
            "required_approving_review_count": rules["approvals"],
            "dismiss_stale_reviews_on_push": False,
            "require_code_owner_review": False,
            "require_last_push_approval": False,
            "required_review_thread_resolution": False,
        }
        return [
            {"type": "non_fast_forward", "ruleset_id": 1},
            {"type": "required_status_checks", "parameters": checks, "ruleset_id": 1},
            {"type": "pull_request", "parameters": reviews, "ruleset_id": 1},
        ]

    def _runs_of(self, sha):
        return [each for each in self._runs if each["head_sha"] == sha]

    def _statuses_of(self, sha):
        return [each for (commit, _), each in list(self._statuses.items()) if commit == sha]

    def _get_log(self, job, query):
        return 302, {"Location": f"{self.link_url}/{job}?signature=secret"}, None

    def _get_permission(self, user, query):
        permission = _found(self.permissions, user)
        return {"permission": permission, "role_name": permission, "user": {"login": user}}


def _found(table, key):
    if key not in table:
        raise ApiError(404, "Not Found")
    return table[key]


def _limited(text, characters=65536):
    if len(text) > characters:
        raise ApiError(422, "Validation Failed", f"The text is too long (maximum is {characters} characters)")
    return text
