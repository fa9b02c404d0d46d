"""An approval's words as its approver reads them: with nothing hidden, and the input set apart.

The canvas follows the same two rules, in views/approval-card.js. The API gives the exact text.
"""

import re
import unicodedata

from routesapp.models import Approval

_UNUSUAL = re.compile(r"\r(?!\n)|[^\r\n\t -~]")
_INVISIBLE = ("Cc", "Cf", "Zl", "Zp")  # Unicode's categories of control and format characters
# Fillers, and variation selectors other than the two that emoji use. These show as nothing too.
_BLANK = re.compile("[\u034f\u115f\u1160\u3164\uffa0\ufe00-\ufe0d\U000e0100-\U000e01ef]")


def question_of(approval: Approval) -> str:
    """Its prompt, without the arguments that a tool call's prompt repeats after its first line."""
    is_tool = approval.kind == Approval.Kind.TOOL
    return approval.prompt.partition("\n")[0] if is_tool else approval.prompt


def visible(text: str) -> str:
    r"""Write out the characters that hide or reorder text, such as \u202e."""
    return _UNUSUAL.sub(lambda found: _written_out(found[0]), text)


def _written_out(char: str) -> str:
    is_hidden = unicodedata.category(char) in _INVISIBLE or _BLANK.match(char)
    return ascii(char)[1:-1] if is_hidden else char
