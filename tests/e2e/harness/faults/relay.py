"""A network link, to a PostgreSQL or a server, that a test can break."""
import asyncio

from harness.basics import reserve_port


class Relay:
    def __init__(self, target_port):
        self.port, self.target_port = reserve_port(), target_port
        self.open = asyncio.Event()  # Clear it and bytes are held up without a word, as in a partition.
        self.open.set()
        self.on_query = lambda data: None  # Sees what goes to PostgreSQL; "lose_answer" breaks the link behind it.
        self._listener = None

    async def start(self, tls=None):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", self.port, ssl=tls)
        return self

    def close(self):
        self._listener.close()

    def lose_answers_to_commits_of(self, statement):
        """Breaks the link behind the COMMIT that follows a connection's first use of it. Returns a growing list."""
        lost, due = [], False

        def on_query(data):
            nonlocal due
            due = due or statement in data
            if not due or b"COMMIT" not in data:
                return None
            due = False
            lost.append(data)
            return "lose_answer"
        self.on_query = on_query
        return lost

    async def strike_at(self, statement, fault):
        """Calls `fault` just before PostgreSQL gets a connection's first use of the statement."""
        struck = asyncio.Event()

        def on_query(data):
            if statement in data and not struck.is_set():
                fault()
                struck.set()
        self.on_query = on_query
        await struck.wait()

    async def _serve(self, near_reader, near_writer):
        writers, answer_lost = [near_writer], False

        async def queries(far_writer):
            nonlocal answer_lost
            while data := await near_reader.read(1 << 16):
                await self.open.wait()
                answer_lost = answer_lost or self.on_query(data) == "lose_answer"
                far_writer.write(data)
            await self.open.wait()
            far_writer.close()

        try:
            await self.open.wait()
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
            writers.append(far_writer)
            async with asyncio.TaskGroup() as group:
                group.create_task(queries(far_writer))
                while (data := await far_reader.read(1 << 16)) and not answer_lost:
                    await self.open.wait()
                    near_writer.write(data)
                near_writer.close()
        except* (OSError, asyncio.CancelledError):
            pass  # Either end going away is the end of the link.
        finally:
            for writer in writers:
                writer.close()
