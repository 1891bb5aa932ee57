"""Small grammars with phrases are equal to plain Pynini composition.

The network is expanded here by brute force, with one value for every variable and none of the
engine's searches. The result is composed with the sound rules, which are compiled afresh.
"""

import random
from functools import reduce
from itertools import permutations, product
from textwrap import dedent

import pynini
import pytest

import clausefst
from clausefst.compiler import fst
from clausefst.compiler.sounds.cascade import erasing_marks
from clausefst.compiler.tracing import Definitions
from clausefst.engine.phrases.conditions import ConditionTable
from clausefst.engine.phrases.layout import Layout
from clausefst.engine.phrases.registers import Registers
from clausefst.model import network as net
from clausefst.model.formula import bits
from clausefst.model.trees import quoted

# Agreement, a repeated argument, a particle, fronting, `accept`, and a rule across a phrase's edge.
ANALYTIC = """
    feature tense = PRS
    subject NOM = 1,SG | 3,SG | 3,PL | noun_phrase
    argument ACC = 1,SG | 3,SG | 3,PL | noun_phrase
    argument ADV = adverb
    clause then article
      else -> (opening (object tail | accept tail object) adverb) + "."
    table opening
      else -> subject finite | front(adverb) subject finite
    table subject
      NOM(noun_phrase) -> NOM
      NOM(1)           -> "we"
      NOM(SG)          -> "it"
      else             -> "they"
    table object
      ACC(1) -> "us"
      else   -> ACC
    table finite
      NOM(3,SG) -> head[PRS]
      else      -> head[NFIN]
    table adverb
      else -> ADV
    rewrite article
      "{A} " -> "an " / _ [aeiou]
      "{A}"  -> "a"
    marks A
    cells NFIN | PRS
    form verb
      PRS  -> lemma "s"
      else -> lemma
    lexicon
      eat
      "eat up": [PRS] "eats up"

    phrase noun_phrase
    head N = noun
    feature number = SG | PL
    argument ADJ = adjective up to 2
    derive agreement
      PL   -> 3,PL
      else -> 3,SG
    require head "it has a noun, and only a mass noun has adjectives"
      N
      ADJ -> N(mass) and SG
    table noun_phrase
      SG and not N(mass) -> "{A}" N[number]
      else               -> ADJ N[number]
    word class noun
    cells SG | PL
    fact mass
    form word
      PL   -> lemma "s"
      else -> lemma
    lexicon
      egg, dog
      fish: mass; [PL] "fish" | accept "fishes"
    word class adjective
    lexicon
      old, raw
    word class adverb
    lexicon
      now
"""

# Case handed down, nested possessors, harmony, free order, and a modal that is a suffix.
AGGLUTINATIVE = """
    feature tense = PST
    subject NOM = 1,SG | 3,SG | noun_phrase
    argument ACC = 1,SG | 3,SG | noun_phrase
    argument MOD = verb
    require modal "one verb is a modal"
      MOD -> MOD("bil") and not ACC
    clause then harmony
      else -> ((subject & object) verb[NFIN] + modal + ending) + "."
    table subject
      NOM(noun_phrase) -> NOM[NOM]
      NOM(1)           -> "ben" | ""
      else             -> "o"
    table object
      ACC(1) -> "beni"
      else   -> ACC[ACC]
    table modal
      MOD("bil") -> "{A}bil"
      else       -> ""
    table ending
      NOM(1) -> "d{I}m"
      else   -> "d{I}"
    marks A I
    rewrite harmony
      "{A}" -> "a" / [aı] [bdlnrvz]+ _
      "{A}" -> "e"
      "{I}" -> "ı" / [aı] [bdlnrvz]+ _
      "{I}" -> "i"
    cells NFIN
    form verb
      else -> lemma
    lexicon
      al, bil

    phrase noun_phrase
    head N = noun
    feature case = NOM | ACC | GEN internal
    argument PSS = noun_phrase
    derive agreement
      else -> 3,SG
    require head "it has a noun, and a person has no owner but a person"
      N
      PSS and N(human) -> PSS(human)
    table noun_phrase
      PSS  -> PSS[GEN] N + "{I}" + suffix("n")
      else -> N + suffix("")
    table suffix(buffer)
      ACC  -> buffer + "{I}"
      GEN  -> buffer + "{I}n"
      else -> ""
    word class noun
    fact human
    lexicon
      ev
      kız: human
"""
SAMPLED = 250


class Expansion:
    """A wording is its text, the places that it says, and whether it is produced."""

    def __init__(self, grammar):
        self.grammar, self.network = grammar, grammar.compiled.network

    def phrases(self, number, within=()):
        """Each bundle with its verb, the values of all variables, and its wordings."""
        network, phrase = self.network, self.network.phrases[number]
        layout, within = Layout(network, number), (*within, number)
        options = [list(self.fillings(place, within)) for place in phrase.places]
        copies = {own for at in phrase.places for each in at.fillers for own, _ in each.links}
        copies |= {own for at in phrase.places for own in (at.variable, at.filler, at.lemma)}
        free = [at for at in range(len(phrase.variables)) if at not in copies]
        free = [
            at
            for at in free
            if number or phrase.variables[at].kind.name != "FACT" or at >= network.has_tail
        ]
        ranges = [range(len(phrase.variables[at].values)) for at in free]
        for chosen, own in product(product(*options), product(*ranges)):
            values = [0] * len(phrase.variables)
            for variable, value in [
                *zip(free, own, strict=True),
                *(p for at, *_ in chosen for p in at),
            ]:
                values[variable] = value
            if any(
                at.previous >= 0 and values[at.variable] and not values[at.previous]
                for at in phrase.places
            ):
                continue
            if not all(self.holds(condition, values) for condition, _ in phrase.requirements):
                continue
            fillers = [filler for _, _, filler in chosen]
            needed = {
                at
                for at, filler in enumerate(fillers)
                if filler and not values[phrase.places[at].lemma]
            }
            needed |= {
                -at for at in free if phrase.variables[at].name.endswith("moved") and values[at]
            }
            found = self.wordings(phrase.root, values, fillers)
            if found := {(text, plain) for text, said, plain in found if text and needed <= said}:
                registers = Registers(ConditionTable(network), phrase.start)
                for variable, value in enumerate(values):
                    registers.set(variable, 1 << value)
                yield (
                    layout.text(registers, [text for _, text, _ in chosen]),
                    fillers[0],
                    values,
                    found,
                )

    def fillings(self, place, within):
        """The values that each gives, its text in the bundle, and its word or its wordings."""
        for value in bits(place.pronouns):
            yield [(place.variable, value)], None, None
        for number, filler in enumerate(place.fillers, 1):
            if filler.phrase < 0:
                words = self.grammar.classes.lexicons[filler.name]
                found = [(quoted(at.lemma), at, at.fact_values, filler.values[0]) for at in words]
            elif within.count(filler.phrase) <= net.MOST_NESTING:
                agreement = self.network.phrases[filler.phrase].agreement
                found = [
                    (text, said, own, filler.values[own[agreement] if filler.values[1:] else 0])
                    for text, _, own, said in self.phrases(filler.phrase, within)
                ]
            else:
                found = []
            for text, content, own, mask in found:
                named = [at for at, lemma in enumerate(place.lemmas, 1) if quoted(lemma) == text]
                values = [(place.filler, number), *((place.lemma, at) for at in named)]
                values += [(here, own[there]) for here, there in filler.links]
                yield from (([*values, (place.variable, at)], text, content) for at in bits(mask))

    def holds(self, condition, values):
        network, at = self.network, condition * net.CONDITION_SIZE
        kind, first, second, third = network.conditions[at : at + net.CONDITION_SIZE]
        if kind == net.AMONG:
            return second >> values[first] & 1
        if kind == net.RELATED:
            return network.parts[third + values[first]] >> values[second] & 1
        parts = (self.holds(part, values) for part in network.parts[first:second])
        return all(parts) if kind == net.ALL else any(parts)

    def wordings(self, node, values, fillers):
        network, nothing = self.network, frozenset()
        kind, first, second = network.nodes[node * net.NODE_SIZE : node * net.NODE_SIZE + 3]

        def of(part):
            return self.wordings(part, values, fillers)

        if kind in (net.ROWS, net.SCRAMBLED):
            rows = [network.rows[3 * at : 3 * at + 3] for at in range(first, second)]
        match kind:
            case net.EMPTY:
                return {("", nothing, True)}
            case net.TEXT:
                return {(network.texts[network.terminals[first].cell], nothing, True)}
            case net.JOINED | net.SPACED:
                return joined([of(first), of(second)], " " * (kind == net.SPACED))
            case net.ROWS:
                return {
                    (text, said, plain and not accepted)
                    for guard, body, accepted in rows
                    if self.holds(guard, values)
                    for text, said, plain in of(body)
                }
            case net.SCRAMBLED:
                orders = (joined(parts, " ") for parts in permutations(of(at[1]) for at in rows))
                return {
                    (*at[:2], at[2] and not rank) for rank, each in enumerate(orders) for at in each
                }
            case net.FRONT if values[second]:
                return {(text, said | {-second}, plain) for text, said, plain in of(first) if text}
            case net.PHRASE:
                return {(text, frozenset({second}), plain) for text, plain in fillers[second]}
            case net.TAIL:
                return {(fillers[0].lemma.partition(" ")[2], nothing, True)}
            case net.WORD:
                word, slot = fillers[second], network.terminals[first]
                is_verb = not second and word.word_class == "verb"
                return {
                    (slot.split(form)[0], frozenset({second}), forms is word.forms)
                    for forms in (word.forms, word.accepted)
                    for form in forms.get(slot.cell, ())
                    if not is_verb or values[network.has_tail] == bool(slot.split(form)[1])
                }
        return set()


def joined(parts, space):
    def pair(ones, others):
        return {
            (space.join(filter(None, (one, other))), said | more, plain and also)
            for (one, said, plain), (other, more, also) in product(ones, others)
            if not said & more
        }

    return reduce(pair, parts)


class Oracle:
    """Transducers from a lemma and bundle to the sentences that are produced, and to all."""

    def __init__(self, grammar):
        self.grammar = grammar
        rows = {
            (f"{verb.lemma}\t{bundle}", text, plain)
            for bundle, verb, _, wordings in Expansion(grammar).phrases(0)
            for text, plain in wordings
        }
        self.bundles = sorted({bundle for bundle, _, _ in rows})
        self._numbers = {bundle: number for number, bundle in enumerate(self.bundles, 1)}
        layer = Definitions(grammar.compiled).layer
        sounds = layer.rewrites.composed(layer.patterns.anything, layer.rewrites.of_clause())
        sounds = erasing_marks(sounds, layer.alphabet)
        self.produced = self.transducer([row for row in rows if row[2]]) @ sounds
        self.read = (self.transducer(rows) @ sounds).arcsort("olabel")

    def transducer(self, rows):
        """Each bundle is one label."""
        machine = pynini.Fst()
        machine.set_start(machine.add_state())
        for bundle, text, _ in rows:
            state = 0
            for labels in [(self._numbers[bundle], 0), *((0, ord(at)) for at in text)]:
                target = machine.add_state()
                machine.add_arc(state, pynini.Arc(*labels, 0, target))
                state = target
            machine.set_final(state)
        return machine.arcsort("olabel")

    def paths(self, machine):
        paths = machine.paths()
        while not paths.done():
            bundle = self.bundles[max(paths.ilabels()) - 1]
            yield bundle, "".join(chr(label) for label in paths.olabels() if label)
            paths.next()

    def readings(self, text):
        return {bundle for bundle, _ in self.paths(self.read @ fst.literal(text))}


@pytest.fixture(scope="module", params=[ANALYTIC, AGGLUTINATIVE], ids=["analytic", "agglutinative"])
def oracle(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "small.cfst"
    path.write_text(dedent(request.param), encoding="utf-8")
    return Oracle(clausefst.load(path))


def analyzed(grammar, text):
    return {f"{reading.lemma}\t{reading.features}" for reading in grammar.analyze(text)}


def test_generation_gives_just_the_composed_sentences(oracle):
    composed = {bundle: set() for bundle in oracle.bundles if '"' in bundle}
    for bundle, text in oracle.paths(oracle.produced):
        composed.get(bundle, set()).add(text)
    assert len(composed) > SAMPLED
    for bundle, texts in composed.items():
        assert set(oracle.grammar.inflect_all(*bundle.split("\t"))) == texts, bundle


def test_analysis_gives_just_the_composed_readings(oracle):
    composed = {}
    for bundle, text in oracle.paths(oracle.read):
        composed.setdefault(text, set()).add(bundle)
    assert len(composed) > SAMPLED
    for text, bundles in composed.items():
        assert analyzed(oracle.grammar, text) == bundles, text


def test_sentences_with_a_word_changed_are_read_or_refused_alike(oracle):
    rng = random.Random(0)
    sentences = sorted({text.removesuffix(".") for _, text in oracle.paths(oracle.read)})
    vocabulary, refused = sorted(set(" ".join(sentences).split())), 0
    for sentence in rng.sample(sentences, SAMPLED):
        words = sentence.split()
        taken = words.pop(rng.randrange(len(words)))
        words.insert(rng.randint(0, len(words)), rng.choice([taken, rng.choice(vocabulary)]))
        text = " ".join(words) + "."
        composed = oracle.readings(text)
        assert analyzed(oracle.grammar, text) == composed, text
        refused += not composed
    assert SAMPLED / 4 < refused < SAMPLED
