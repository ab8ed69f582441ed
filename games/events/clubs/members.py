"""Making a club, and who belongs to it. Take a club's lock before any event's."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from games.accounts.keys import new_key
from games.accounts.models import Player
from games.events import access, entrants, locks
from games.events.models import MOST_MEMBERS, Club
from games.live.refusal import Conflict, Forbidden, NotFound
from games.live.throttle import Limit

NEW_CLUBS = Limit(gettext_noop("Too many new clubs."), 10, 3600)
UNKNOWN = gettext_lazy("There is no club at this address, or you are not one of its members.")
UNKNOWN_INVITATION = gettext_lazy("This invitation does not work any more. Ask for the new link.")


@transaction.atomic
def create(owner: Player, name: str) -> Club:
    _require_account(owner)
    club = Club.objects.create(owner=owner, name=name)
    club.members.add(owner)
    return club


@transaction.atomic
def join(invitation: str, player: Player) -> Club:
    """Does nothing for a member."""
    club = Club.objects.select_for_update().filter(invitation=invitation).first()
    if not club:
        raise NotFound(str(UNKNOWN_INVITATION))
    _require_account(player)
    if club.barred.contains(player):
        raise Forbidden(_("The owner removed you from this club."))
    if club.memberships.exclude(player=player).count() >= MOST_MEMBERS:
        raise Conflict(_("This club is full: it has %(count)s members.") % {"count": MOST_MEMBERS})
    club.members.add(player)
    return club


@transaction.atomic
def leave(club_id: int, player: Player) -> None:
    """An owner's club goes to its member of longest standing, and the last to go deletes it."""
    club = lock(club_id)
    if club.owner_id == player.pk and not pass_to_heir(club):
        _dismiss(club, player)
        club.delete()
    else:
        _dismiss(club, player)


@transaction.atomic
def remove(club_id: int, owner: Player, member_key: str) -> None:
    club = lock_as_owner(club_id, owner)
    member = _other_member(club, member_key)
    club.barred.add(member)
    _dismiss(club, member)


@transaction.atomic
def hand_over(club_id: int, owner: Player, member_key: str) -> None:
    club = lock_as_owner(club_id, owner)
    heir = _other_member(club, member_key)
    if heir.banned:
        raise Conflict(_("A banned player cannot own a club."))
    _give(club, heir)


@transaction.atomic
def renew_invitation(club_id: int, owner: Player) -> None:
    """Those who were removed never had the new link, so the owner can ask them back with it."""
    club = lock_as_owner(club_id, owner)
    club.invitation = new_key()
    club.save()
    club.barred.clear()


@transaction.atomic
def rename(club_id: int, owner: Player, name: str) -> None:
    club = lock_as_owner(club_id, owner)
    club.name = name
    club.save()


def pass_to_heir(club: Club) -> bool:
    """For a locked club. False if its owner is alone in it."""
    others = club.memberships.exclude(player=club.owner_id).select_related("player")
    if heir := others.order_by("player__banned", "pk").first():
        _give(club, heir.player)
    return heir is not None


def lock(club_id: int) -> Club:
    if club := Club.objects.select_for_update().filter(pk=club_id).first():
        return club
    raise NotFound(str(UNKNOWN))


def lock_as_owner(club_id: int, owner: Player) -> Club:
    club = lock(club_id)
    access.require_owner(owner, club)
    return club


def _give(club: Club, heir: Player) -> None:
    club.owner = heir
    club.save()
    club.events.update(version=F("version") + 1)  # their sockets say who is a host


def _dismiss(club: Club, member: Player) -> None:
    club.members.remove(member)
    for event_id in club.events.filter(ended_at=None).order_by("pk").values_list("pk", flat=True):
        entrants.leave(event_id, member)
        locks.save(locks.lock(event_id))
    club.events.filter(host=member).update(host=None)
    club.events.update(version=F("version") + 1)  # so that their sockets close


def _other_member(club: Club, key: str) -> Player:
    if member := Player.objects.filter(clubs=club, key=key).exclude(pk=club.owner_id).first():
        return member
    raise Conflict(_("That player is not another member of this club."))


def _require_account(player: Player) -> None:
    if player.is_guest:
        raise Forbidden(
            _("A club needs an account, so that it knows you next week. Sign up first.")
        )
