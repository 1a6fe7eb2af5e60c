"""The endpoints below a run: its generations, their individuals and their subtrees."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from bt_studio.projects.rest import ProjectViewSet
from bt_studio.runs import serializers
from bt_studio.runs.ancestry import Place, ancestry
from bt_studio.runs.models import Run
from bt_studio.runs.serializers import AncestrySerializer
from bt_studio.runs.subtrees import landmarks, nodes_in, support_history
from bt_studio.trees.serializers import NumberRangeSerializer
from evolution.generation import Packed

_GENERATION = r"generations/(?P<number>\d{1,9})"
_INDIVIDUAL = rf"{_GENERATION}/individuals/(?P<individual>\d{{1,9}})"
_NUMBER = OpenApiParameter("number", int, OpenApiParameter.PATH)
_PLACE = [_NUMBER, OpenApiParameter("individual", int, OpenApiParameter.PATH)]


class GenerationsViewSet(ProjectViewSet[Run]):
    @extend_schema(
        parameters=[NumberRangeSerializer],
        responses=serializers.GenerationSerializer(many=True),
        filters=False,
    )
    @action(detail=True)
    def generations(self, request: Request, pk: str) -> Response:
        """The summary of each generation."""
        span = NumberRangeSerializer.read(request)
        rows = self.get_object().generations.defer("packed").filter(number__range=span)
        return self.page_of(rows, serializers.GenerationSerializer)

    @extend_schema(parameters=[_NUMBER], responses=serializers.GenerationDetailSerializer)
    @action(detail=True, url_path=_GENERATION)
    def generation(self, request: Request, pk: str, number: str) -> Response:
        """One generation's population, without their trees, and its best tree and mined subtrees."""
        row = get_object_or_404(self.get_object().generations, number=number)
        return Response(serializers.GenerationDetailSerializer(row).data)

    @extend_schema(
        parameters=[_NUMBER, NumberRangeSerializer],
        responses=serializers.IndividualSerializer(many=True),
        filters=False,
    )
    @action(detail=True, url_path=f"{_GENERATION}/individuals")
    def individuals(self, request: Request, pk: str, number: str) -> Response:
        """One generation's individuals, with their trees."""
        first, last = NumberRangeSerializer.read(request)
        packed = _read(self.get_object(), number)
        wanted: Any = range(len(packed))[first - 1 : last]
        positions: Any = self.paginate_queryset(wanted)
        shown = [serializers.with_tree(packed, position) for position in positions]
        return self.get_paginated_response(serializers.IndividualSerializer(shown, many=True).data)

    @extend_schema(parameters=_PLACE, responses=serializers.IndividualSerializer)
    @action(detail=True, url_path=_INDIVIDUAL)
    def individual(self, request: Request, pk: str, number: str, individual: str) -> Response:
        """One individual, with its tree."""
        packed = _read(self.get_object(), number, int(individual))
        shown = serializers.with_tree(packed, int(individual) - 1)
        return Response(serializers.IndividualSerializer(shown).data)

    @extend_schema(parameters=_PLACE, responses=AncestrySerializer)
    @action(detail=True, url_path=f"{_INDIVIDUAL}/ancestry")
    def ancestry(self, request: Request, pk: str, number: str, individual: str) -> Response:
        """How an individual's tree came to be, along its line of first parents."""
        run = self.get_object()
        _read(run, number, int(individual))
        return Response(AncestrySerializer(ancestry(run, Place(int(number), int(individual)))).data)

    @extend_schema(
        parameters=[serializers.SubtreeQuerySerializer], responses=serializers.SubtreeHistorySerializer
    )
    @action(detail=True)
    def subtrees(self, request: Request, pk: str) -> Response:
        """The support, over the whole run, of the subtrees mined in one generation."""
        run = self.get_object()
        query = serializers.SubtreeQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        number = query.validated_data.get("generation", run.generations_done)
        if not number:
            return Response({"generations": [], "subtrees": []})
        packed = _read(run, number)
        patterns = (
            landmarks(run) if query.validated_data["landmarks"] else [each.tree for each in packed.subtrees]
        )
        (numbers, series), best = support_history(run, patterns, number), packed.best.tree
        subtrees = [
            {"tree": each, "supports": supports, "nodes": nodes_in(best, each)}
            for each, supports in zip(patterns, series, strict=True)
        ]
        return Response(
            serializers.SubtreeHistorySerializer({"generations": numbers, "subtrees": subtrees}).data
        )


def _read(run: Run, number: int | str, individual: int = 1) -> Packed:
    """A generation that holds this individual."""
    packed = get_object_or_404(run.generations, number=number).read()
    if not 1 <= individual <= len(packed):
        raise Http404(f"The generation's individuals are 1 to {len(packed)}.")
    return packed
