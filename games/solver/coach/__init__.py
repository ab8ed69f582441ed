"""Reviews of finished games: from what the player could see, and in hindsight."""
