from collections import deque

from routesapp.bus import feed
from routesapp.reports import frames, thinning


async def test_a_flood_that_never_lets_up_is_still_said_to_be_thinned(monkeypatch):
    """The canvas learns of an approval in a flood only from that notice."""
    told = []

    async def tell(notes, wanted):
        told.append(notes)
        if len(told) < 20:  # more is committed while frames are made
            feed.notes.append(("created", "another"))

    monkeypatch.setattr(thinning, "BURST", 0)
    monkeypatch.setattr(thinning, "SAMPLE_EVERY", 0)
    monkeypatch.setattr(frames, "_thinner", thinning.Thinner())
    monkeypatch.setattr(frames, "_tell", tell)
    monkeypatch.setattr(feed, "notes", deque([("created", "first")]))
    with feed.wanting([f"{feed.THIN}flow.#"]):
        await frames.broadcast()
    assert any(("thinned", "") in notes for notes in told[:19])
