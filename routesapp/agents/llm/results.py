"""An MCP tool's result, as text for a model."""

import json
from typing import Any

from mcp import types


def as_text(result: types.CallToolResult) -> str:
    texts = [_block(block) for block in result.content]
    data = result.structured_content
    if data is not None and not _repeats(data, texts):
        texts.append(json.dumps(data, ensure_ascii=False))
    text = "\n".join(texts)
    return f"The tool failed: {text}" if result.is_error else text


def _repeats(data: Any, texts: list[str]) -> bool:
    """Servers often send their data twice: as text, and as itself or wrapped under one key."""
    values = [_parsed(text) for text in texts]
    if data in values:
        return True
    if not (texts and isinstance(data, dict) and data.keys() in ({"result"}, {"content"})):
        return False
    [wrapped] = data.values()
    return wrapped in (*texts, *values, texts, values)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _block(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text):
            return text
        case types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink(uri=uri, name=name, description=description):
            return " ".join(filter(None, [f"{name}: {uri}", description and f"({description})"]))
    return f"[{block.type}, which cannot be shown]"
