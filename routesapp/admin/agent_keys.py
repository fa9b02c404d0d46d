"""The agent form. Each kind shows the keys that its schema has."""

from routesapp.admin.fields import Choice, Paragraphs, Switch, Text, Words, Yaml
from routesapp.admin.forms import Sections
from routesapp.admin.routes import DESCRIPTION, NAME

VARIABLE = "The name of an environment variable on the server, never the secret itself."

KINDS = {
    "http": "Any service that takes a POST of JSON and answers with text.",
    "a2a": "An agent that speaks the A2A protocol. Its card gives its skills.",
    "llm": "A model at OpenAI, Anthropic or a compatible server, with a prompt and tools.",
    "python": "An async function in recipes/, for work of several steps.",
}

SECTIONS: Sections = {
    "": {
        "name": NAME,
        "url": Text("url", "Address", example="http://127.0.0.1:9000/run"),
        "credentials_env": Text("auth.credentialsEnv", "Token variable", VARIABLE, "MY_TOKEN"),
        "scheme": Choice(
            "auth.scheme",
            "Send it as",
            {"": "The default (bearer)", "bearer": "Authorization: Bearer", "apiKey": "X-API-Key"},
        ),
        "model": Text("model", "Model", "openai:NAME or anthropic:NAME."),
        "base_url": Text("baseUrl", "Base URL", "For Ollama, LiteLLM and other such servers."),
        "api_key_env": Text("apiKeyEnv", "API key variable", VARIABLE),
        "system_prompt": Paragraphs("systemPrompt", "System prompt"),
        "entry": Text("entry", "Entry", "review:run is run() in recipes/review.py.", "review:run"),
        "description": DESCRIPTION,
    },
    "Tools and team": {
        "team": Words("team", "Team", "The agents that it may delegate to, with commas between."),
        "mcp": Yaml(
            "mcp",
            "MCP servers",
            "A YAML list. A server that is a command can be set only in the file.",
            "- url: http://127.0.0.1:8001/mcp",
        ),
        "approve_tools": Words("approveTools", "Tools to approve", "These wait for a person."),
        "ask_human": Switch("askHuman", "May ask a person"),
    },
    "Subscriptions and memory": {
        "subscribes_to": Words(
            "subscribesTo", "Subscribes to", "Topics that reach it with no route.", "alerts.#"
        ),
        "conversation": Choice(
            "conversation",
            "Conversation",
            {"": "None", "subject": "One for each subject"},
            "In a conversation, executions run in order and share their history.",
        ),
    },
    "Calls": {
        "timeout": Text("timeout", "Timeout", "Seconds, for one call."),
        "retries": Text("retries", "Retries", "After the first attempt."),
        "concurrency": Text("concurrency", "Concurrency", "Calls at the same time."),
        "max_age": Text("maxAge", "Longest wait", "Seconds. Older work is dropped as expired."),
    },
    "Quota": {
        "quota_executions": Text("quota.executions", "Executions", example="No limit"),
        "quota_tokens": Text("quota.tokens", "Tokens", example="No limit"),
        "quota_window": Text("quota.window", "Window", "Seconds."),
    },
    "Budget for each execution": {
        "max_turns": Text("budget.maxTurns", "Turns"),
        "max_tokens": Text("budget.maxTokens", "Tokens"),
        "max_tool_calls": Text("budget.maxToolCalls", "Tool calls"),
        "max_wall_ms": Text("budget.maxWallMs", "Time", "Milliseconds."),
        "max_children": Text("budget.maxChildren", "Children"),
        "max_concurrent": Text("budget.maxConcurrent", "Children at once"),
        "max_depth": Text("budget.maxDepth", "Depth"),
    },
}
