"""Code and test until the tests pass, but only so many times."""

from routesapp.runtime import Context, Handle, Result

ROUNDS = 3


async def run(ctx: Context) -> Result:
    rt = ctx.runtime
    research, code, test, review = (
        rt.spawn(rt.root, "crew", skill=skill) for skill in ("research", "code", "test", "review")
    )

    async def turn(node: Handle, prompt: str) -> Result:
        rt.wake(node, prompt)
        return await rt.wait(node)

    feedback = await turn(research, ctx.request.content)
    for _ in range(ROUNDS):
        patch = await turn(code, feedback.text)
        feedback = await turn(test, patch.text)
        if feedback.verdict == "pass":
            return await turn(review, patch.text)
    return Result("error", f"still failing after {ROUNDS} rounds: {feedback.text}")
