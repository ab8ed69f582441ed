"""Lets an operator hide a ranked win, or approve one that was held."""

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Max, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.accounts import names, selectors
from games.play.models import Game
from games.play.outcome import Counts, outcome_of
from leaderboards.models import Result
from leaderboards.notation import duration
from leaderboards.tally import intake

_RECENT_GAMES = 5000
_MOST_PLAYERS = 50


@admin.register(Result)
class ResultAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = (
        "player",
        "ruling",
        "kind",
        "time",
        "moves_and_par",
        "undos",
        "pace",
        "ended",
        "replay",
    )
    list_display_links = None
    list_filter = ("ruling",)
    list_select_related = ("player", "deal")
    search_fields = ("key",)
    search_help_text = "Recent wins are listed. For others, give part of a name or a game’s id."
    list_per_page = 25
    show_facets = admin.ShowFacets.NEVER
    ordering = ("-pk",)
    show_full_result_count = False
    actions = ("approve", "hide")
    fields = readonly_fields = list_display

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Result.objects.filter(ranked=True, status=Game.Status.WON)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if (ruling := request.GET.get("ruling__exact", "")) not in Game.Ruling.values:
            raise IncorrectLookupParameters
        if typed := search_term.strip():
            named = selectors.search(names.tidy(typed), _MOST_PLAYERS)
            return queryset.filter(Q(key=typed) | Q(player__in=named)), False
        if ruling:
            return queryset.exclude(ruling=""), False  # in the words of its index
        newest = Game.objects.aggregate(pk=Max("pk", default=0))["pk"]
        return queryset.filter(pk__gt=newest - _RECENT_GAMES), False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def replay(self, game: Game) -> str:
        return format_html('<a href="{}">Replay</a>', reverse("replay", args=[game.key]))

    @admin.display(description="game")
    def kind(self, game: Game) -> str:
        return f"{game.get_mode_display()}, {game.suits}" + ", helped" * (
            outcome_of(game).counts == Counts.HELPED
        )

    @admin.display(description="moves / par", ordering="moves")
    def moves_and_par(self, game: Game) -> str:
        return f"{game.moves} / {game.deal.par or '–'}"

    @admin.display(description="ended, UTC", ordering="played_at")
    def ended(self, game: Game) -> str:
        return f"{game.played_at:%Y-%m-%d %H:%M}"

    @admin.display(ordering="wall_ms")
    def time(self, game: Game) -> str:
        return duration(game.wall_ms)

    @admin.display(description="s a move")
    def pace(self, game: Game) -> str:
        return f"{game.wall_ms / game.moves / 1000:.2f}"

    @admin.action(description="Approve: show on the boards", permissions=["change"])
    def approve(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self.message_user(request, f"Results approved: {intake.rule(games, Game.Ruling.APPROVED)}.")

    @admin.action(description="Hide from the boards", permissions=["change"])
    def hide(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self.message_user(request, f"Results hidden: {intake.rule(games, Game.Ruling.HIDDEN)}.")
