"""The canvas's one page. Its scripts are in static/canvas."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


@require_safe
@never_cache
@login_required
def canvas(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("routesapp.view_route"):
        if request.user.has_perm("routesapp.answer_approval"):
            return redirect(f"{reverse('admin:routesapp_approval_changelist')}?state=open")
        messages.info(request, "Your role cannot see the canvas. This is what it can see.")
        return redirect("admin:index")
    response = render(request, "canvas/index.html")
    response["Content-Security-Policy"] = POLICY
    return response
