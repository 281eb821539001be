"""What training can be told. Every ablation of the paper's tables 2 and 3 is a setting."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from naturalli.errors import InputError

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MESSAGES = ("table_to_table", "statement_to_table", "table_to_statement", "program_to_statement", "program_to_table")


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    workers: int = 1  # processes that synthesise programs; the weights do not depend on it
    statements: int = 0  # how many to train on; 0 is all
    network: bool = False  # train HeterTFV too; the rest of the settings are its own
    encoder: str = MINILM  # the paper's is google-bert/bert-base-uncased
    fine_tune: bool = False  # the encoder learns too, as in the paper; otherwise its output is computed once
    epochs: int = 3
    batch: int = 32
    rate: float = 1e-3
    encoder_rate: float = 1e-5
    hidden: int = 64
    layers: int = 2
    programs: int = 5
    max_tokens: int = 160
    rows: int = 4  # of the table that the network sees
    program_text: bool = False  # the encoder also reads the top program in English, and its result
    program_results: bool = True  # each program's node knows its result and its share of the ranker's weight
    program_encoding: bool = True
    program_information: bool = True
    residual: bool = True
    graph_reasoning: bool = True
    nodes: bool = True  # without them, the encoder's first token alone decides
    table_to_table: bool = True
    statement_to_table: bool = True
    table_to_statement: bool = True
    program_to_statement: bool = True
    program_to_table: bool = True

    @property
    def caches_encoder(self) -> bool:
        return self.encoder == MINILM and not self.fine_tune

    @staticmethod
    def from_mapping(given: Mapping[str, object]) -> Settings:
        """Values may be text, as on a command line."""
        values = asdict(Settings())
        for written, value in given.items():
            name = written.replace("-", "_")
            if name not in values:
                raise InputError(f'there is no setting "{written}"', f"Choose from: {', '.join(values)}.")
            kind = type(values[name])
            try:
                values[name] = _SWITCHES[str(value).lower()] if kind is bool else kind(str(value))
                if kind in (int, float) and not (values[name] > 0 or (values[name] == 0 and name in _MAY_BE_ZERO)):
                    raise ValueError
            except (KeyError, ValueError):
                wanted = (
                    "true or false" if kind is bool else f"a positive number, such as {getattr(Settings, name) or 1}"
                )
                raise InputError(f'"{value}" is no value for {written}', f"Give {wanted}.") from None
        return Settings(**values)


_MAY_BE_ZERO = ("seed", "statements")
_SWITCHES = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)

# The rows of the paper's tables 2 and 3.
ABLATIONS: dict[str, dict[str, bool]] = {
    "w/o program encoding": {"program_encoding": False},
    "w/o program information": {"program_information": False},
    "w/o residual connection": {"residual": False},
    "w/o graph-based reasoning": {"graph_reasoning": False},
    "w/o all above components": {"nodes": False, "program_information": False},
} | {f"w/o {name.replace('_', '-')}": {name: False} for name in MESSAGES}
