"""Names a label for an issue by the words in it. The first rule that matches wins."""

import re

from routesapp.runtime import Context, Result

RULES = {
    "security": r"vulnerab\w+|exploit\w*|xss|injection|cve-\d+",
    "bug": r"bugs?|crash\w*|errors?|fail\w*|broken|regression|traceback",
    "docs": r"docs?|documentation|readme|typo|spelling",
    "feature": r"feature|proposal|support for|would be nice",
    "question": r"how (?:do|can|to)|question",
}


async def run(ctx: Context) -> Result:
    for label, words in RULES.items():
        if found := re.search(rf"\b(?:{words})\b", ctx.request.content, re.IGNORECASE):
            return Result(text=f'Triaged as {label}, because it says "{found[0]}".', verdict=label)
    return Result(text="No rule matched, so this needs a person's eye.")
