"""A Google ADK agent on a scripted model, served by ADK's own `to_a2a`. It runs in ADK's venv."""

import asyncio
import socket

import uvicorn
from a2a.types import AgentCapabilities
from google.adk.a2a.utils.agent_card_builder import AgentCardBuilder
from google.adk.a2a.utils.agent_to_a2a import to_a2a
from google.adk.agents import Agent
from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_response import LlmResponse
from google.adk.tools import FunctionTool, LongRunningFunctionTool
from google.genai.types import Content, Part


def weather(city: str) -> str:
    return f"Rain in {city}."


def refund(amount: int) -> str:
    return f"Refunded {amount}."


def choose(question: str) -> None:
    """A person answers this one."""


CALLS = {"weather": {"city": "Oslo"}, "refund": {"amount": 5}, "choose": {"question": "Which?"}}


class ScriptedModel(BaseLlm):
    """It thinks, and then does what the prompt names, or repeats a tool's result."""

    async def generate_content_async(self, llm_request, stream=False):
        last = llm_request.contents[-1].parts[0]
        if last.function_response:
            [*_, result] = last.function_response.response.values()
            said = Part(text=f"So: {last.function_response.response.get('result', result)}")
        elif last.text in CALLS:
            said = Part.from_function_call(name=last.text, args=CALLS[last.text])
        elif last.text == "raise":
            raise RuntimeError("the model is on fire")
        elif last.text == "report":
            said = Part.from_bytes(data=b"# Report", mime_type="text/markdown")
        else:
            said = Part(text=f"Hello, message {len(llm_request.contents)}.")
        thought = Part(text="The customer seems cross.", thought=True)
        yield LlmResponse(content=Content(role="model", parts=[thought, said]))


async def serve():
    """One agent that streams and one that does not, each on a port that it prints."""
    tools = [weather, FunctionTool(refund, require_confirmation=True)]
    tools.append(LongRunningFunctionTool(choose))
    servers = []
    for streaming in True, False:
        listener = socket.create_server(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        agent = Agent(name="helper", model=ScriptedModel(model="scripted"), tools=tools)
        can = AgentCapabilities(streaming=streaming)
        card = await AgentCardBuilder(agent=agent, rpc_url=url, capabilities=can).build()
        config = uvicorn.Config(to_a2a(agent, agent_card=card), log_level="warning")
        servers.append(uvicorn.Server(config).serve([listener]))
        print(url, flush=True)
    await asyncio.gather(*servers)


if __name__ == "__main__":
    asyncio.run(serve())
