"""After a race: settling, places and the chart."""
