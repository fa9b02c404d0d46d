"""a2a-sdk's own server. The first word of a prompt says what the agent does."""

from a2a.helpers import get_data_parts, new_data_part, new_task_from_user_message, new_text_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill, Part, TaskState
from a2a.utils.errors import ContentTypeNotSupportedError
from google.protobuf.json_format import MessageToDict
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from tests.agents.standins.serving import StandIn

SKILLS = [
    AgentSkill(id="work", name="Work", description="Does work.", tags=["the"]),
    AgentSkill(id="review", name="Review", description="Reviews work.", tags=["pr"]),
]


class A2aServer(StandIn, AgentExecutor):
    def __init__(self, version="1.0", streaming=True, binding="JSONRPC", advertised=None):
        super().__init__()
        self.version, self.streaming, self.binding = version, streaming, binding
        self.endpoint = f"{advertised or self.url}/rpc"
        self.claims = version  # in its card
        self.takes_data = True
        self.cancelled = []
        self.tasks = InMemoryTaskStore()

    def app(self):
        card = AgentCard(
            name="stand-in",
            description="Follows a script.",
            version="1",
            supported_interfaces=[
                AgentInterface(
                    url=self.endpoint, protocol_binding=self.binding, protocol_version=self.version
                )
            ],
            capabilities=AgentCapabilities(streaming=self.streaming),
            default_input_modes=["text/plain"],
            default_output_modes=["text/plain"],
            skills=SKILLS,
        )
        shown, old = MessageToDict(card), self.version == "0.3"
        shown["supportedInterfaces"][0]["protocolVersion"] = self.claims
        if self.claims == "0.3":
            del shown["supportedInterfaces"]
            shown |= {"url": self.endpoint, "preferredTransport": self.binding}
        handler = DefaultRequestHandler(self, self.tasks, card)
        if self.binding == "JSONRPC":
            routes = create_jsonrpc_routes(handler, "/rpc", enable_v0_3_compat=old)
        else:
            routes = create_rest_routes(handler, path_prefix="/rpc", enable_v0_3_compat=old)
        card_route = Route("/.well-known/agent-card.json", lambda request: JSONResponse(shown))
        return Starlette(routes=[card_route, *routes])

    async def execute(self, context, queue):
        text = context.get_user_input()
        self.heard.append(
            {
                "text": text,
                "data": get_data_parts(context.message.parts),
                "metadata": MessageToDict(context.message.metadata),
                "task": context.task_id,
                "context": context.context_id,
            }
        )
        if self.heard[-1]["data"] and not self.takes_data:
            raise ContentTypeNotSupportedError
        if text.startswith("message"):
            return await queue.enqueue_event(
                new_text_message("a bare message", context_id=context.context_id)
            )
        if not context.current_task:
            await queue.enqueue_event(new_task_from_user_message(context.message))
        return await self._work(TaskUpdater(queue, context.task_id, context.context_id), text)

    async def _work(self, task, text):
        def saying(words):
            return task.new_agent_message([Part(text=words)])

        word = text.split()[0]
        await task.start_work()
        match word:
            case "ask":
                spent = {"usage": {"totalTokens": 4}}
                state = TaskState.TASK_STATE_INPUT_REQUIRED
                return await task.update_status(state, saying("Which one?"), metadata=spent)
            case "failed" | "reject" | "cancel" | "requires_auth":
                return await getattr(task, word)(saying("as scripted"))
            case "login":
                await task.requires_auth(saying("Sign in at https://example.com/login"))
                await self.hold()
                await task.start_work()
            case "raise":
                raise RuntimeError("the model is on fire")
            case "working":
                for words in "Searching…", "It is 42.":
                    await task.start_work(saying(words))
                return await task.complete()
            case "status":
                return await task.complete(saying("in the status"))
            case "chunks":
                await task.add_artifact([Part(text="Hel")], "one")
                await task.add_artifact([Part(text="lo")], "one", append=True)
                await task.add_artifact([Part(text="draft")], "two")
                await task.add_artifact([Part(text="final"), new_data_part({"n": 1})], "two")
                return await task.complete(saying("Finished."))
            case "judge":
                await task.add_artifact([new_data_part({"verdict": "close"})])
                return await task.complete()
            case "hold":
                await self.hold()
            case "huge":
                text = "x" * 5_000_001
        await task.add_artifact([Part(text=f"did {text}")])
        spent = {"usage": {"totalTokens": 10}}
        return await task.update_status(TaskState.TASK_STATE_COMPLETED, metadata=spent)

    async def cancel(self, context, queue):
        self.cancelled.append(context.task_id)
        await TaskUpdater(queue, context.task_id, context.context_id).cancel()
