"""Django's settings. Operators set the PATCHBAY_* variables, never this file."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils.functional import lazy

from controlplane import environment, look
from controlplane.environment import PUBLIC

_here = Path(__file__).resolve().parent
# A wheel carries the templates and the example workspace inside this package.
_assets = _here / "bundled" if (_here / "bundled").is_dir() else _here.parent

PATCHBAY_WORKSPACE = environment.WORKSPACE
PATCHBAY_WORKSPACE_READONLY = environment.READONLY
PATCHBAY_EXAMPLE_WORKSPACE = _assets / "workspace"
PATCHBAY_DATA = environment.DATA
PATCHBAY_PROGRAMS = PATCHBAY_DATA / "programs"  # the folders that programs run in
PATCHBAY_PUBLIC_URL = environment.PUBLIC_URL
PATCHBAY_CLUSTER = environment.CLUSTER

DEBUG = False
SECRET_KEY = lazy(environment.secret_key, str)()  # lazy, so that `check` writes nothing
ROOT_URLCONF = "controlplane.urls"
ASGI_APPLICATION = "controlplane.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

INSTALLED_APPS = [
    "routesapp",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "routesapp.api.middleware.FrontDoor",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

UNFOLD = look.UNFOLD

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # served from the packages, so there is no collectstatic step

DATABASES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if PATCHBAY_CLUSTER:
    from controlplane import cluster

    INSTALLED_APPS.append("procrastinate.contrib.django")
    DATABASES = {"default": cluster.database()}
    CHANNEL_LAYERS = {"default": cluster.channel_layer()}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": PATCHBAY_DATA / "patchbay.sqlite3",
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "cached_statements": 512,
            },
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

LOGIN_URL = "/admin/login/"
LOGIN_REDIRECT_URL = "/system/"

ALLOWED_HOSTS = [PUBLIC.hostname, "localhost", "127.0.0.1", "[::1]"] if PUBLIC.hostname else ["*"]
CSRF_TRUSTED_ORIGINS = [PATCHBAY_PUBLIC_URL] if PATCHBAY_PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC.scheme == "https"
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = PUBLIC.netloc
    SECURE_HSTS_SECONDS = 30 * 86400
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # routesapp.server.hosting refuses a large body before this

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_COOLOFF_MESSAGE = "Too many failed logins. Try again in 15 minutes."
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "routesapp.api.middleware.client_address"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "routesapp.api.defaults.KeyAuthentication",
        "routesapp.api.defaults.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["routesapp.api.defaults.RoleAllows"],
    "DEFAULT_PARSER_CLASSES": ["routesapp.api.defaults.StrictJsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "routesapp.api.defaults.AlwaysJson",
    "DEFAULT_PAGINATION_CLASS": "routesapp.api.pages.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "routesapp.api.errors.handle",
    "UNICODE_JSON": False,  # a payload may hold a lone surrogate, which UTF-8 cannot
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Patchbay",
    "DESCRIPTION": "Publish events, edit the wiring, and follow and steer executions.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "POSTPROCESSING_HOOKS": ["routesapp.api.schema.complete"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "routesapp.bus.logs.TextLines"},
        "json": {"()": "routesapp.bus.logs.JsonLines"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": environment.LOG_FORMAT}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "routesapp": {"level": "INFO"},
        "django.request": {"level": "ERROR"},
        # These report an outage at every retry, and a node reports it once.
        "channels_redis": {"level": "CRITICAL"},
        "opentelemetry.exporter": {"level": "CRITICAL"},
        "psycopg": {"level": "ERROR"},
        "opentelemetry.trace": {"level": "ERROR"},  # it warns of each sender's bad `tracestate`
    },
}
