import time

from routesapp.bus import publish
from routesapp.bus.writer import writer
from routesapp.models import Approval, Event, Execution
from routesapp.registrar import live
from routesapp.server.choice import make_node
from tests.support.files import Files
from tests.support.loopback import LoopThread
from tests.support.waiting import until


class Bay(Files):
    """A real node in this process, with no HTTP, on a clock that the test can move."""

    def __init__(self, root):
        super().__init__(root)
        self.offset = 0.0
        self.thread = LoopThread()
        self._running = None

    def now(self):
        return time.time() + self.offset

    def advance(self, seconds):
        self.offset += seconds
        self.settle()

    def start(self):
        async def enter():
            self._running = make_node(drain=0).running()
            self.node = await self._running.__aenter__()

        live.reset()
        self.thread.run(enter())

    def stop(self):
        """Cuts the calls in flight, as a crash does."""
        if self._running:
            self.thread.run(self._running.__aexit__(None, None, None))
            self._running = None

    def restart(self):
        self.stop()
        self.start()

    def written(self):
        live.refresh()

    def settle(self):
        """Let the router see everything that is stored or due."""

        async def sweep():
            for _ in range(2):
                await self.node.consumer.work_stored({})
                await writer.run(lambda: None)

        if self._running:
            self.thread.run(sweep())

    def publish(self, topic, payload=None, **fields):
        draft = publish.NewEvent(
            topic, publish.encode({} if payload is None else payload), **fields
        )
        return publish.publish(draft)[0]

    def executions(self, **filters):
        return list(Execution.objects.filter(**filters).order_by("id"))

    def expect(self, count=1, **filters):
        """Wait for so many executions like this, and give them."""

        def found():
            if count > 1 and Execution.objects.filter(**filters).count() < count:
                return None  # loading many rows at each poll would slow the node in this process
            rows = self.executions(**filters)
            return rows if len(rows) >= count else None

        def seen():
            return list(Execution.objects.values_list("agent", "status", "detail", "text")[:10])

        return until(found, timeout=90 + count / 10, what=seen)

    def run(self, topic, payload=None, **fields):
        """Publish, and give the one execution that it causes, once that has ended."""
        receipt = self.publish(topic, payload, **fields)
        [execution] = self.expect(event_id=receipt.id, finished_at__isnull=False)
        return execution

    def quiet(self):
        """Wait until every event is routed and every execution has ended."""

        def idle():
            unfinished = Execution.objects.filter(finished_at=None)
            return not (
                unfinished.exists()
                or Event.objects.filter(routed_with=None).exists()
                or unfinished.exists()
            )

        until(idle, timeout=60)

    def question(self, **filters):
        """Wait for an open approval."""
        return until(Approval.objects.filter(state="open", **filters).first)
