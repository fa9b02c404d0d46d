"""How admin looks: Tailwind's teal on its slate greys. Everything is served by Patchbay itself."""

_WEIGHTS = (50, 100, 200, 300, 400, 500, 600, 700, 800, 900, 950)
_SLATE = "f8fafc f1f5f9 e2e8f0 cbd5e1 94a3b8 64748b 475569 334155 1e293b 0f172a 020617"
_TEAL = "f0fdfa ccfbf1 99f6e4 5eead4 2dd4bf 14b8a6 0d9488 0f766e 115e59 134e4a 042f2e"
_LOGO = "/static/canvas/logo.svg"


def _shades(colours: str) -> dict[str, str]:
    return {str(w): f"#{colour}" for w, colour in zip(_WEIGHTS, colours.split(), strict=True)}


UNFOLD = {
    "SITE_TITLE": "Patchbay",
    "SITE_HEADER": "Patchbay",
    "SITE_URL": None,
    "SITE_ICON": _LOGO,
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": _LOGO}],
    "SHOW_HISTORY": False,
    "COLORS": {"base": _shades(_SLATE), "primary": _shades(_TEAL)},
    "STYLES": ["/static/patchbay/admin.css"],
    "SCRIPTS": ["/static/canvas/single-click.js", "/static/patchbay/admin.js"],
    "SIDEBAR": {"navigation": "routesapp.admin.frame.navigation"},
    "GLOBAL_CALLBACK": "routesapp.admin.frame.banner",
    "DASHBOARD_CALLBACK": "routesapp.admin.overview.overview",
}
