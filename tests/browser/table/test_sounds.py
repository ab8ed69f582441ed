"""The sounds of the cards, rendered by the browser and measured."""

from tests.browser.table.games import LINE

# An offline context is never kept waiting by a sound card.
RECORD = """() => { window.AudioContext = class extends OfflineAudioContext {
  state = "running";
  constructor() {
    super(1, 4 * 44100, 44100);
    window.tape = this;
  }
  resume() {}
}; }"""

MEASURE = """async () => {
  await new Promise((done) => setTimeout(done));
  const levels = (await tape.startRendering()).getChannelData(0).map(Math.abs);
  return [levels.reduce((a, b) => Math.max(a, b)), levels.findLastIndex((a) => a > 0.001) / 44100];
}"""

SOUND = """async (name) => {
  const main = document.querySelector("script[src$='game/main.js']").src;
  const { start } = await import(new URL("feel/sounds.js", main));
  const board = Object.assign(new EventTarget(), { columns: Array(10), view: { runs: [] } });
  start({ board, setup: { preferences: { sound: true } } });
  dispatchEvent(new Event("change"));
  board.dispatchEvent(new Event(name));
}"""


def test_a_move_is_heard_only_when_sound_is_turned_on(sit):
    table = sit().load("feel/sounds")
    page = table.page
    page.evaluate(RECORD)
    assert table.play(LINE[:1]).page.evaluate("window.tape") is None
    table.choose("Settings")
    page.get_by_label("Sound").check()
    page.get_by_role("button", name="Done").click()
    peak, _ = table.play(LINE[1:2]).page.evaluate(MEASURE)
    assert peak > 0.03


def test_each_sound_can_be_heard_never_clips_and_ends_with_its_animation(sit):
    page = sit(reduced_motion="no-preference").page
    page.evaluate(RECORD)
    lengths = {"move": (0.1, 0.3), "turn": (0.2, 0.3), "deal": (0.5, 0.7), "run": (2, 3)}
    for name, (shortest, longest) in lengths.items():
        page.evaluate(SOUND, name)
        peak, seconds = page.evaluate(MEASURE)
        assert 0.03 < peak < 0.7, name
        assert shortest < seconds < longest, name
