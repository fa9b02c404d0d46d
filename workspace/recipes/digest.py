from routesapp.runtime import Context, Result


async def run(ctx: Context) -> Result:
    events = await ctx.events("message.inbound.github.#", since="24h")
    headlines = "\n".join(event.content.partition("\n")[0] for event in events)
    digest = await ctx.run("assistant", headlines or "Nothing happened.", skill="summarize_day")
    await ctx.send("slack", "C0123456789", digest.text)
    return digest
