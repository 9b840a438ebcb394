"""Recognisers as listeners who know the game's words, and must say which one they heard.

A word's score is the natural log of the chance that the sound is written as that word. Its lead
is its score less that of its nearest rival, so above 0 it ranks first.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

import torch
from torch.ao import quantization
from transformers import (
    DynamicCache,
    EncoderDecoderCache,
    Wav2Vec2ForCTC,
    Wav2Vec2Processor,
    WhisperForConditionalGeneration,
    WhisperProcessor,
)

from classroom import RATE_HZ
from mindsnake_host.voices.audio import Samples

HELD_OUT = "openai/whisper-medium"  # measures, so it must never choose
MAX_LEAD = 6.0  # 400 times as likely: more would not help a listener
WORD_WINDOW_S = 2  # many times faster than the 30 s that Whisper was trained on
SENTENCE_SPARE_S = 5  # with less silence after a sentence, Whisper writes it twice
MAX_TOKENS = 80
_FRAMES_PER_S = 50
_MARKS = " .,:;!?—«»"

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
    def _scores(self, word: str, sounds: list[Samples]) -> dict[str, torch.Tensor]:
        """Each word's score for each sound. One that trails by over MAX_LEAD may be too high."""


class Wav2Vec2(Recogniser):
    """Writes English only, letter by letter, with no model of the language."""

    def __init__(self, model: str, texts: dict[str, str]) -> None:
        super().__init__(texts)
        self._processor = Wav2Vec2Processor.from_pretrained(model)
        self._model = _in_8_bits(Wav2Vec2ForCTC.from_pretrained(model))

    def _scores(self, word: str, sounds: list[Samples]) -> dict[str, torch.Tensor]:
        # It ends each word with a space.
        letters = [
            self._processor.tokenizer.convert_tokens_to_ids(
                list(text.upper().replace(" ", "|") + "|")
            )
            for text in self.texts.values()
        ]
        heard = self._processor(sounds, sampling_rate=RATE_HZ, return_tensors="pt")
        rows = [
            -torch.nn.functional.ctc_loss(
                chances[:, None].expand(-1, len(letters), -1),
                torch.tensor([letter for text in letters for letter in text]),
                [len(chances)] * len(letters),
                [len(text) for text in letters],
                reduction="none",
            )
            for chances in self._model(heard.input_values).logits.log_softmax(-1)
        ]
        return dict(zip(self.texts, torch.stack(rows, dim=1), strict=True))


class Whisper(Recogniser):
    def __init__(self, model: str, language: str, texts: dict[str, str]) -> None:
        super().__init__(texts)
        self._processor = WhisperProcessor.from_pretrained(model)
        self._model = _in_8_bits(WhisperForConditionalGeneration.from_pretrained(model))
        self._positions = self._model.model.encoder.embed_positions.weight
        ids = self._processor.tokenizer.convert_tokens_to_ids
        task = ["<|startoftranscript|>", f"<|{language}|>", "<|transcribe|>", "<|notimestamps|>"]
        self._prompt: Tokens = tuple(ids(task))
        self._endings = ids([".", "!", "?", ",", "<|endoftext|>"])

    def write(self, sounds: list[Samples]) -> list[str]:
        """Free dictation, with no list of words."""
        heard = self._encode(sounds, max(map(len, sounds)) // RATE_HZ + SENTENCE_SPARE_S)
        memory = EncoderDecoderCache(DynamicCache(), DynamicCache())
        end = self._endings[-1]
        written = last = torch.tensor([self._prompt] * len(sounds))
        while (last[:, -1] != end).any() and written.shape[1] < MAX_TOKENS:
            states = self._model.model.decoder(
                input_ids=last, encoder_hidden_states=heard, past_key_values=memory
            ).last_hidden_state
            best = self._model.proj_out(states[:, -1:])[..., : end + 1].argmax(-1)
            last = best.masked_fill(last[:, -1:] == end, end)
            written = torch.cat([written, last], dim=1)
        return [self._processor.decode(row, skip_special_tokens=True).strip() for row in written]

    def chances(self, text: str, sounds: list[Samples]) -> list[float]:
        """For each sound, the log of the chance that it is written with the words of the text."""
        heard = self._encode(sounds, max(map(len, sounds)) // RATE_HZ + WORD_WINDOW_S)
        tokens = self._tokens(text)
        following = self._decode(
            heard, [tokens], [], EncoderDecoderCache(DynamicCache(), DynamicCache())
        )
        steps = [
            following[tokens[:at]][:, tokens[at]]
            for at in range(len(self._prompt), len(tokens))
            if self._processor.decode([tokens[at]]).strip(_MARKS)
        ]
        return [float(each) for each in torch.stack(steps).sum(0)]

    def _tokens(self, text: str) -> Tokens:
        written = self._processor.tokenizer.encode(f" {text}", add_special_tokens=False)
        return (*self._prompt, *written)

    def _encode(self, sounds: list[Samples], window_s: int) -> torch.Tensor:
        frames = self._model.config.max_source_positions = window_s * _FRAMES_PER_S
        encoder = self._model.model.encoder
        encoder.embed_positions = torch.nn.Embedding.from_pretrained(self._positions[:frames])
        features = self._processor.feature_extractor(
            sounds, sampling_rate=RATE_HZ, max_length=window_s * RATE_HZ, return_tensors="pt"
        )
        heard: torch.Tensor = encoder(features.input_features).last_hidden_state
        return heard

    def _scores(self, word: str, sounds: list[Samples]) -> dict[str, torch.Tensor]:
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
            attention_mask=torch.where(sees, 0.0, -torch.inf)[None, None],
            encoder_hidden_states=heard,
            past_key_values=memory,
        ).last_hidden_state
        chances = self._model.proj_out(states).log_softmax(-1)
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


def _in_8_bits(model: torch.nn.Module) -> Any:  # noqa: ANN401
    """Nearly twice as fast."""
    layers = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
    return quantization.quantize_dynamic(model.eval(), layers, inplace=True)


def recogniser(model: str, language: str, texts: dict[str, str]) -> Recogniser:
    return Whisper(model, language, texts) if "whisper" in model else Wav2Vec2(model, texts)
