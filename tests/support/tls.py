"""A certificate for 127.0.0.1, and the least that a proxy can do with it."""

import asyncio
import ssl
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.loopback import LoopThread


def self_signed(folder):
    """Writes a key and its certificate into one file, and gives that file."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=127.0.0.1")
    times = now - timedelta(days=1), now + timedelta(days=1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *times)
    pem, file = serialization.Encoding.PEM, folder / "proxy.pem"
    file.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        + certificate.sign(key, hashes.SHA256()).public_bytes(pem)
    )
    return file


@contextmanager
def tls_proxy(certificate, port, upstream_port):
    """Ends TLS, and passes the bytes on with no header added."""

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        answers, requests = await asyncio.open_connection("127.0.0.1", upstream_port)
        await asyncio.gather(copy(reader, requests), copy(answers, writer))

    async def stop():
        server.close()
        relays = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.gather(*(task for task in relays if task.cancel()), return_exceptions=True)

    context, thread = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), LoopThread()
    context.load_cert_chain(certificate)
    server = thread.run(asyncio.start_server(relay, "127.0.0.1", port, ssl=context))
    try:
        yield
    finally:
        thread.run(stop())
        thread.close()
