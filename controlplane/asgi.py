"""The ASGI application that `serve` hosts."""

from django.core.asgi import get_asgi_application

application = get_asgi_application()
