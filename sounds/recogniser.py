"""Recognisers as listeners who know the game's words, and must say which one they heard.

A word's score is the natural log of the chance that the sound is written as that word. Its lead
is its score less that of its nearest rival, so above 0 it ranks first.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import torch
from torch.ao import quantization
from torch.nn.functional import ctc_loss, layer_norm, pad
from transformers import (
    DynamicCache,
    EncoderDecoderCache,
    Wav2Vec2CTCTokenizer,
    Wav2Vec2ForCTC,
    WhisperForConditionalGeneration,
    WhisperProcessor,
)

from mindsnake_host.voices.audio import Samples

HELD_OUT = "openai/whisper-medium"  # measures, so it must never choose
MAX_LEAD = 6.0  # 400 times as likely: more would not help a listener
# Whisper was trained on windows of 30 s. Shorter ones are many times faster, but in one of 2 s the
# larger models mishear even clean words, so that will do only for learning.
WORD_WINDOW_S = 5
TEACHING_WINDOW_S = 2
_FRAMES_PER_S = 50

Sound: TypeAlias = Samples | torch.Tensor
Tokens = tuple[int, ...]

torch.set_num_threads(1)
torch.set_grad_enabled(False)


class Recogniser(ABC):
    def __init__(self, texts: dict[str, str]) -> None:
        self.texts = texts

    def leads(self, word: str, sounds: list[Samples]) -> list[tuple[float, str]]:
        """For each sound, the word's lead and its nearest rival. All are equally long."""
        scores = self._scores(word, sounds)
        own = scores.pop(word)
        best, rivals = torch.stack(list(scores.values())).max(0)
        leads = (own - best).clamp(max=MAX_LEAD).tolist()
        return [(lead, list(scores)[rival]) for lead, rival in zip(leads, rivals, strict=True)]

    @abstractmethod
    def chance(self, word: str, sound: torch.Tensor) -> torch.Tensor:
        """The log of the chance that the sound is written as the word, in any spelling."""

    @abstractmethod
    def _scores(self, word: str, sounds: Sequence[Sound]) -> dict[str, torch.Tensor]:
        """Each word's score for each sound. One that trails by over MAX_LEAD may be too high."""


class Wav2Vec2(Recogniser):
    """Writes English only, letter by letter, with no model of the language."""

    def __init__(self, model: str, texts: dict[str, str], can_teach: bool) -> None:
        super().__init__(texts)
        self._tokenizer = Wav2Vec2CTCTokenizer.from_pretrained(model)
        self._model = _load(Wav2Vec2ForCTC, model, can_teach)

    def chance(self, word: str, sound: torch.Tensor) -> torch.Tensor:
        return self._scores(word, [sound])[word][0]

    def _scores(self, word: str, sounds: Sequence[Sound]) -> dict[str, torch.Tensor]:
        # It ends each word with a space.
        letters = [
            self._tokenizer.convert_tokens_to_ids(list(text.upper().replace(" ", "|") + "|"))
            for text in self.texts.values()
        ]
        heard = torch.stack([torch.as_tensor(sound).float() for sound in sounds])
        logits = self._model(layer_norm(heard, heard.shape[1:]).to(self._model.dtype)).logits
        rows = [
            -ctc_loss(
                chances[:, None].expand(-1, len(letters), -1),
                torch.tensor([letter for text in letters for letter in text]),
                [len(chances)] * len(letters),
                [len(text) for text in letters],
                reduction="none",
            )
            for chances in logits.float().log_softmax(-1)
        ]
        return dict(zip(self.texts, torch.stack(rows, dim=1), strict=True))


class Whisper(Recogniser):
    def __init__(
        self, model: str, language: str, texts: dict[str, str], can_teach: bool = False
    ) -> None:
        super().__init__(texts)
        self._processor = WhisperProcessor.from_pretrained(model)
        self._model = _load(WhisperForConditionalGeneration, model, can_teach)
        self._positions = self._model.model.encoder.embed_positions.weight
        ids = self._processor.tokenizer.convert_tokens_to_ids
        task = ["<|startoftranscript|>", f"<|{language}|>", "<|transcribe|>", "<|notimestamps|>"]
        self._prompt: Tokens = tuple(ids(task))
        self._endings = ids([".", "!", "?", ",", "<|endoftext|>"])

    def chance(self, word: str, sound: torch.Tensor) -> torch.Tensor:
        spellings = self._spellings(word)
        memory = EncoderDecoderCache(DynamicCache(), DynamicCache())
        following = self._decode(self._encode([sound], TEACHING_WINDOW_S), spellings, [], memory)
        return torch.cat([self._score(tokens, following) for tokens in spellings]).logsumexp(0)

    def _tokens(self, text: str) -> Tokens:
        written = self._processor.tokenizer.encode(f" {text}", add_special_tokens=False)
        return (*self._prompt, *written)

    def _encode(self, sounds: Sequence[Sound], window_s: int) -> torch.Tensor:
        frames = self._model.config.max_source_positions = window_s * _FRAMES_PER_S
        encoder = self._model.model.encoder
        encoder.embed_positions = torch.nn.Embedding.from_pretrained(self._positions[:frames])
        features = torch.stack([self._log_mels(sound, frames * 2) for sound in sounds])
        heard: torch.Tensor = encoder(features.to(self._model.dtype)).last_hidden_state
        return heard

    def _log_mels(self, sound: Sound, frames: int) -> torch.Tensor:
        """As Whisper's feature extractor gives them, which cannot pass a gradient back."""
        like = self._processor.feature_extractor
        padded = pad(torch.as_tensor(sound).float(), (0, frames * like.hop_length - len(sound)))
        window = torch.hann_window(like.n_fft)
        tones = torch.stft(padded, like.n_fft, like.hop_length, window=window, return_complex=True)
        power = torch.view_as_real(tones[:, :frames]).square().sum(-1)
        levels = (torch.tensor(like.mel_filters).float().T @ power).clamp(min=1e-10).log10()
        return levels.maximum(levels.max() - 8) / 4 + 1

    def _scores(self, word: str, sounds: Sequence[Sound]) -> dict[str, torch.Tensor]:
        """Each word scores by its likeliest spelling."""
        heard = self._encode(sounds, WORD_WINDOW_S)
        words = {tokens: each for each in self.texts for tokens in self._spellings(each)}
        spellings = list(words)
        is_own = torch.tensor([each == word for each in words.values()])
        following: dict[Tokens, torch.Tensor] = {}
        pending = set(self._spellings(word))
        memory = EncoderDecoderCache(DynamicCache(), DynamicCache())
        # A score only falls as more is decoded, so only the spellings in front need decoding.
        while pending:
            following |= self._decode(heard, pending, list(following), memory)
            scores = torch.stack([self._score(tokens, following) for tokens in spellings])
            own, own_rows = scores.masked_fill(~is_own[:, None], -torch.inf).max(0)
            rival, rival_rows = scores.masked_fill(is_own[:, None], -torch.inf).max(0)
            rows = [*own_rows, *rival_rows[rival > own - MAX_LEAD]]
            pending = {spellings[row] for row in rows} - set(following)
        return {each: scores[[w == each for w in words.values()]].amax(0) for each in self.texts}

    def _spellings(self, word: str) -> list[Tokens]:
        text = self.texts[word]
        spellings = {text, text.capitalize(), word if word.isdigit() else text}
        return [self._tokens(each) for each in sorted(spellings)]

    def _decode(
        self,
        heard: torch.Tensor,
        texts: Iterable[Tokens],
        known: list[Tokens],
        memory: EncoderDecoderCache,
    ) -> dict[Tokens, torch.Tensor]:
        """The chances of what follows each beginning of each text that is not yet in memory."""
        # All go through the decoder at once, as a tree: a token sees only its forebears.
        paths = sorted({text[: end + 1] for text in texts for end in range(len(text))} - {*known})
        sees = torch.tensor([[a[: len(b)] == b for b in known + paths] for a in paths])
        states = self._model.model.decoder(
            input_ids=torch.tensor([[path[-1] for path in paths]] * len(heard)),
            position_ids=torch.tensor([[len(path) - 1 for path in paths]] * len(heard)),
            attention_mask=torch.where(sees, 0.0, -torch.inf)[None, None].to(heard.dtype),
            encoder_hidden_states=heard,
            past_key_values=memory,
        ).last_hidden_state
        chances = self._model.proj_out(states).float().log_softmax(-1)
        return dict(zip(paths, chances.unbind(1), strict=True))

    def _score(self, tokens: Tokens, following: dict[Tokens, torch.Tensor]) -> torch.Tensor:
        """As far as the tokens were decoded."""
        steps = [
            following[tokens[:at]][:, token]
            for at, token in enumerate(tokens)
            if at >= len(self._prompt) and tokens[:at] in following
        ]
        if tokens in following:
            again = tokens[len(self._prompt)]  # in a short window, Whisper often repeats itself
            steps.append(following[tokens][:, [*self._endings, again]].logsumexp(1))
        return torch.stack(steps).sum(0)


def _load(kind: Any, model: str, can_teach: bool) -> Any:  # noqa: ANN401
    """Fewer bits are faster. In 8 it cannot pass a gradient back, so a teacher has 16."""
    bits = torch.bfloat16 if can_teach else torch.float32
    loaded = kind.from_pretrained(model, dtype=bits).eval().requires_grad_(False)
    layers = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
    return loaded if can_teach else quantization.quantize_dynamic(loaded, layers, inplace=True)


def recogniser(
    model: str, language: str, texts: dict[str, str], can_teach: bool = False
) -> Recogniser:
    if "whisper" in model:
        return Whisper(model, language, texts, can_teach)
    return Wav2Vec2(model, texts, can_teach)
