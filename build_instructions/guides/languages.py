"""The words of the players' sheet: one table for each language.

The names of the directions and of the list's items are not here. They are the voice's captions, so
that the sheet says what the robot says.
"""

# ruff: noqa: RUF001

ENGLISH = {
    "title": "MindSnake 3D: the player's sheet",
    "goal": "Imagine a cube with a snake in it. On every tick the snake crawls one cell, the way "
    "that the robot's nose points. Eat the food, and keep off the walls and your tail. "
    "Short routes earn up to three stars.",
    "address": "The robot names a cell by two numbers: its layer, then its key on a telephone "
    "keypad. You start in the centre, “two five”. Put counters on the snake and the food.",
    "layer_1": "Layer 1: top",
    "layer_2": "Layer 2: middle",
    "layer_3": "Layer 3: bottom",
    "seat": "You sit on this side. The row 1 2 3 is the farthest from you.",
    "layer": "layer",
    "key": "key",
    "pose_right": "Point the nose to your right, as in the rest pose.",
    "pose_left": "Turn the nose to your left.",
    "pose_up": "Point the nose at the ceiling.",
    "pose_down": "Point the nose at the table.",
    "pose_closer": "Point the nose down. Then swing it towards you until it stops.",
    "pose_farther": "Point the nose up. Then swing it away from you until it stops.",
    "button": "Button",
    "in_menu": "In the menu",
    "in_game": "In a game",
    "button_left": "Left",
    "button_centre": "Centre",
    "button_right": "Right",
    "button_up": "Up (EV3)",
    "button_down": "Down (EV3)",
    "button_back": "Back (NXT: Grey)",
    "easier": "start one level easier",
    "own_level": "start on your level",
    "harder": "start one level harder",
    "practice": "practise, with no clock",
    "setup": "set up the head",
    "food": "say the food again",
    "pause": "pause, or go on; with no clock: move",
    "where": "say where the head is; again: the body",
    "louder": "louder",
    "quieter": "quieter",
    "quit": "quit",
    "list": "<b>Hold Centre for a second</b> to hear the list. Left and Right step through it, and "
    "Centre chooses:",
    "first": "<b>Before the first press</b>, put the head in the rest pose. New? Choose the "
    "lesson, or else practice.",
    "alone": "<b>An NXT by itself:</b> switch it off and on first, then press Centre four times. "
    "After Grey, one press of Centre starts the game again. It has a shorter list.",
}

RUSSIAN = {
    "title": "Змейка 3D: памятка игрока",
    "goal": "Представьте куб, в котором живёт змейка. С каждым сигналом она ползёт на одну клетку "
    "туда, куда смотрит её нос. Собирайте еду и не врезайтесь в стены и в хвост. "
    "За короткий путь можно получить до трёх звёзд.",
    "address": "Адрес клетки — две цифры: слой, а потом кнопка, как на телефоне. Вы начинаете в "
    "центре: «два пять». Отмечайте змейку и еду фишками.",
    "layer_1": "Слой 1: верхний",
    "layer_2": "Слой 2: средний",
    "layer_3": "Слой 3: нижний",
    "seat": "Вы сидите с этой стороны. Ряд 1 2 3 — самый дальний от вас.",
    "layer": "слой",
    "key": "кнопка",
    "pose_right": "Исходное положение: вертикально, носом вправо.",
    "pose_left": "Поверните нос змейки влево.",
    "pose_up": "Направьте нос змейки в потолок.",
    "pose_down": "Направьте нос змейки в стол.",
    "pose_closer": "Нос змейки вниз, потом к себе до упора.",
    "pose_farther": "Нос змейки вверх, потом от себя до упора.",
    "button": "Кнопка робота",
    "in_menu": "В меню",
    "in_game": "В игре",
    "button_left": "Левая",
    "button_centre": "Средняя",
    "button_right": "Правая",
    "button_up": "Вверх (EV3)",
    "button_down": "Вниз (EV3)",
    "button_back": "Назад (NXT: серая)",
    "easier": "начать на уровень легче",
    "own_level": "начать на своём уровне",
    "harder": "начать на уровень труднее",
    "practice": "тренировка, без таймера",
    "setup": "настроить голову змейки",
    "food": "повторить, где еда",
    "pause": "пауза или продолжить; без таймера: ход",
    "where": "где голова змейки; ещё раз: всё тело",
    "louder": "громче",
    "quieter": "тише",
    "quit": "выйти",
    "list": "<b>Удерживайте среднюю кнопку секунду</b>, чтобы услышать список. Левая и правая "
    "листают его, средняя выбирает:",
    "first": "<b>До первого нажатия</b> поставьте голову змейки в исходное положение. Если вы "
    "играете впервые, выберите урок или тренировку.",
    "alone": "<b>NXT без компьютера:</b> сначала выключите и включите его, потом нажмите среднюю "
    "кнопку четыре раза. После выхода серой кнопкой достаточно нажать среднюю "
    "один раз. Список здесь короче.",
}

# By the name of the built-in voice.
LANGUAGES = {"en": ENGLISH, "ru": RUSSIAN}
