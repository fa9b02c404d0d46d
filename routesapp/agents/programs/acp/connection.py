"""One running ACP program, and the session in it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, cast

import acp
from acp import schema
from pydantic import ValidationError

from routesapp.agents.programs.acp.listener import Listener
from routesapp.agents.programs.acp.transport import Lines
from routesapp.agents.programs.process import Launch, Process
from routesapp.agents.protocol import Failed

TIME_TO_SAVE = 2.0  # seconds that a program has to store its session and exit by itself


class Connection:
    """Whoever makes one calls `close`."""

    def __init__(self, process: Process, launch: Launch) -> None:
        self.process = process
        self.session = ""
        self.about = schema.InitializeResponse(protocol_version=acp.PROTOCOL_VERSION)
        self._cwd = str(launch.cwd)
        self._listener: Listener | None = None  # None between prompts, as when a session loads
        self._lines = Lines(process)
        self._agent = acp.connect_to_agent(cast(acp.Client, self), self._lines)

    @property
    def can_load(self) -> bool:
        """Whether another process of the same program can take up this one's session."""
        able = self.about.agent_capabilities or schema.AgentCapabilities()
        return bool(able.load_session or getattr(able.session_capabilities, "resume", None))

    async def greet(self) -> None:
        """Patchbay offers no files and no terminal, so the agent uses its own."""
        async with self._explained():
            self.about = await self._agent.initialize(acp.PROTOCOL_VERSION)
        if (version := self.about.protocol_version) != acp.PROTOCOL_VERSION:
            raise Failed(f"it speaks version {version} of ACP, and Patchbay {acp.PROTOCOL_VERSION}")

    async def begin(self) -> None:
        async with self._explained():
            self.session = (await self._agent.new_session(self._cwd, mcp_servers=[])).session_id

    async def load(self, session: str) -> str | None:
        """Take up an earlier session, or say why the agent cannot."""
        if not self.can_load:
            return "the agent cannot load one"
        able = self.about.agent_capabilities
        load = (
            self._agent.load_session if able and able.load_session else self._agent.resume_session
        )
        async with self._explained():
            try:
                await load(cwd=self._cwd, session_id=session, mcp_servers=[])
            except acp.RequestError as error:
                return self._words(error)
        self.session = session
        return None

    async def prompt(self, text: str, listener: Listener) -> schema.PromptResponse | None:
        """The agent's response, or None if the listener had to stop it."""
        self._listener = listener
        sent = asyncio.ensure_future(
            self._agent.prompt(
                session_id=self.session, prompt=[schema.TextContentBlock(type="text", text=text)]
            )
        )
        try:
            either: list[asyncio.Future[Any]] = [sent, listener.must_stop]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            async with self._explained():
                return sent.result() if sent.done() else None
        finally:
            self._listener = None
            sent.cancel()

    async def close(self, *, gently: bool = False) -> None:
        try:
            if gently:
                self.process.stdin.close()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.process.ended(), TIME_TO_SAVE)
        finally:
            self.process.tell_to_stop()
            await self._agent.close()
            await self.process.stop()

    async def session_update(self, session_id: str, update: Any, **_: Any) -> None:
        """Called by the library. Other sessions are the agent's own helpers."""
        if self._listener and session_id == self.session:
            self._listener.update(update)

    async def request_permission(
        self, tool_call: schema.ToolCallUpdate, options: list[schema.PermissionOption], **_: Any
    ) -> schema.RequestPermissionResponse:
        """Called by the library. An answer covers one call, so no "always" is ever chosen."""
        offered = {option.kind: option.option_id for option in reversed(options)}
        listener = self._listener
        allowed = listener and await listener.permit(tool_call, once="allow_once" in offered)
        if (chosen := offered.get("allow_once" if allowed else "reject_once")) is None:
            return schema.RequestPermissionResponse(
                outcome=schema.DeniedOutcome(outcome="cancelled")
            )
        outcome = schema.AllowedOutcome(outcome="selected", option_id=chosen)
        return schema.RequestPermissionResponse(outcome=outcome)

    @asynccontextmanager
    async def _explained(self) -> AsyncIterator[None]:
        """Turn a failed request into an error that says what the program did."""
        try:
            yield
        except acp.RequestError as error:
            raise Failed(self._words(error)) from None
        except ValidationError as error:
            [first, *_] = error.errors()
            where = ".".join(map(str, first["loc"]))
            raise Failed(f"its answer does not follow ACP: {where}: {first['msg']}") from None
        except ConnectionError:
            if self._lines.fault:
                raise Failed(self._lines.fault) from None
            await self.close(gently=True)
            raise Failed(f"before it answered, {(await self.process.ended()).words}") from None

    def _words(self, error: acp.RequestError) -> str:
        said = self.process.hide(f"{error} {error.data or ''}").strip()[:1000]
        if error.code == acp.RequestError.auth_required().code:
            return f"{said}; sign the program in as Patchbay's user, or name its key in `env`"
        return said
