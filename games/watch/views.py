"""The list of live games, and the TV that follows the best of them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.watch import exhibitions, listing
from games.watch.feed import feed


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "watch/watch.html", {"live": listing.read(feed.latest)})


@require_safe
def tv(request: HttpRequest) -> HttpResponse:
    return render(request, "watch/tv.html")


@require_safe
def exhibition(request: HttpRequest, suits: int) -> HttpResponse:
    if suits not in exhibitions.BY_SUITS:
        raise Http404
    return HttpResponse(exhibitions.encoded_film(exhibitions.BY_SUITS[suits]), "application/json")
