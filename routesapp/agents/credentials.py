"""What `agents test` says of the credential of an `http` or `a2a` agent."""

from routesapp.agents.protocol import AgentError
from routesapp.config.agents import Auth


def refused(auth: Auth | None, error: AgentError) -> AgentError:
    if auth is None:
        return AgentError(f"it wants a credential; set `auth.credentialsEnv` ({error})")
    return AgentError(f"it refused the credential in {auth.credentials_env} ({error})")


def finding(auth: Auth, demanded: bool) -> str:
    """For a credential that was not refused. That shows something only if one is `demanded`."""
    name = auth.credentials_env
    if demanded:
        return f"It accepts the credential in {name}, and refuses a request without one."
    return f"The credential in {name} was not checked, as only real work would show a wrong one."
