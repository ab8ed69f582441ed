"""The operator's pages for players: find, rename, ban and delete."""

from functools import cached_property
from typing import Any, cast

import allauth.account.admin  # noqa: F401  (it must register its model before we take that out)
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401  (likewise)
from django.contrib.auth.models import Group
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts import names, selectors, services
from games.accounts.lifecycle import deletion
from games.accounts.models import Player, User

_MOST_FOUND = 100
_MOST_LISTED = 1000

admin.site.site_header = admin.site.site_title = "Spiderweb administration"
admin.site.index_title = "Players and results"
admin.site.unregister([EmailAddress, Group])


class NewestPages(Paginator):  # type: ignore[type-arg]
    """Counting every player would take longer than all the rest of the page."""

    @cached_property
    def count(self) -> int:
        return (
            cast(QuerySet[Player], self.object_list).order_by().values("pk")[:_MOST_LISTED].count()
        )


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    administrator = forms.BooleanField(required=False)

    class Meta:
        help_texts = {
            "name": "A member signs in with this name, so tell them if you change it.",
            "banned": "They cannot play, and leave the public boards. No game is lost.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["administrator"] = bool(self.instance.user and self.instance.user.is_superuser)

    def clean_administrator(self) -> bool:
        wanted: bool = self.cleaned_data["administrator"]
        if wanted and not self.instance.user:
            raise forms.ValidationError("A guest must sign up first.")
        if not wanted and deletion.is_last_administrator(self.instance):
            raise forms.ValidationError("This is the last administrator.")
        return wanted

    def clean_name(self) -> str:
        name = names.tidy(self.cleaned_data["name"])
        if name != self.instance.name:
            names.validate(name)
            if selectors.is_taken(name, self.instance):
                raise forms.ValidationError(names.TAKEN)
        return name


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    fields = ("name", "banned", "administrator", "kind", "email", "key", "created_at")
    readonly_fields = ("kind", "email", "key", "created_at")
    list_display = ("name", "kind", "key", "created_at")
    list_filter = ("banned",)
    ordering = ("-pk",)
    search_fields = ("name",)
    search_help_text = (
        f"The newest {_MOST_LISTED:,} are listed. Give part of a member’s name, the start of a "
        "guest’s, or the id in the address of a profile. "
        f"Finds {_MOST_FOUND} members and {_MOST_FOUND} guests at most."
    )
    actions = None
    list_per_page = 25
    paginator = NewestPages
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    @admin.display
    def kind(self, player: Player) -> str:
        return ("Guest" if player.is_guest else "Member") + ", banned" * player.banned

    @admin.display(description="E-mail")
    def email(self, player: Player) -> str | None:
        return player.user.email if player.user else None

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **more: Any
    ) -> Any:
        """A moderator, who may only change players, cannot hand out more rights than their own."""
        form = super().get_form(request, obj, change, **more)
        form.base_fields["administrator"] = forms.BooleanField(
            required=False,
            disabled=not getattr(request.user, "is_superuser", False),
            help_text="They can use these pages.",
        )
        return form

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        last = obj is not None and deletion.is_last_administrator(obj)
        return super().has_delete_permission(request, obj) and not last

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(deleted=False).order_by(*self.ordering)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if term := names.tidy(search_term):
            queryset = queryset.filter(pk__in=selectors.search(term, _MOST_FOUND))
        return queryset, False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        stored = Player.objects.get(pk=obj.pk)
        services.rename(stored, obj.name)
        if obj.banned != stored.banned:
            services.set_banned(stored, obj.banned)
        if "administrator" in form.changed_data:
            rights = dict.fromkeys(["is_staff", "is_superuser"], form.cleaned_data["administrator"])
            User.objects.filter(player=stored).update(**rights)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every game, and refuse because of them."""
        gone = "The account, its solo games and its dailies. Races stay, without the name."
        return [gone], {"players": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        deletion.delete(obj)
