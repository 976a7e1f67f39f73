"""Claude Code's codes for a failed turn, where the vendor or the account is the cause."""

from ...protocol.values import Fault

_LOGIN = Fault("login", "Run /login in its terminal, or correct its API key and start it again.")
_ACCOUNT = Fault("account", "See to the account's credit and standing in Anthropic's console.")

BY_CODE = {
    "overloaded": Fault("transient"),
    "server_error": Fault("transient"),
    "authentication_failed": _LOGIN,
    "oauth_org_not_allowed": _LOGIN,
    "cloud_credential_error": Fault("login", "Renew the cloud provider's credentials that it uses."),
    "billing_error": _ACCOUNT,
    "account_on_hold": _ACCOUNT,
    "verification_required": _ACCOUNT,
}
