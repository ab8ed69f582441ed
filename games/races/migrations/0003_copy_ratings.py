from django.db import migrations

# A rival counts only from a race in which both moved, as from now on.
COPY = """
INSERT INTO ratings_rating (player_id, suits, format, mu, sigma, races, rivals)
SELECT old.player_id, old.suits, 'full', old.mu, old.sigma, old.races, (
    SELECT count(DISTINCT rival.player_id)
    FROM races_racer own
    JOIN races_race race ON race.id = own.race_id AND race.suits = old.suits
    JOIN races_racer rival ON rival.race_id = own.race_id AND rival.id <> own.id
    JOIN play_game own_game ON own_game.id = own.game_id AND own_game.moves > 0
    JOIN play_game rival_game ON rival_game.id = rival.game_id AND rival_game.moves > 0
    WHERE own.player_id = old.player_id AND own.rating_after IS NOT NULL
)
FROM races_rating old
JOIN accounts_player player ON player.id = old.player_id AND NOT player.deleted
ORDER BY old.id
"""


class Migration(migrations.Migration):
    dependencies = [("races", "0002_racers"), ("ratings", "0001_initial")]

    operations = [migrations.RunSQL([COPY])]
