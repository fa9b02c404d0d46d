"""/api/turns."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from routesapp.api.pages import query_of
from routesapp.api.resources import parameters
from routesapp.registrar import live
from routesapp.reports.transcripts.past_turns import PastTurns, TurnFilter, past_turns


class Turns(APIView):
    needs = "view_execution"

    @extend_schema("turns_list", parameters=parameters(TurnFilter), responses=PastTurns)
    def get(self, request: Request) -> Response:
        """List an agent's finished turns, newest first, with all that `trial` needs."""
        return Response({"results": past_turns(TurnFilter.read(query_of(request)), live.current())})
