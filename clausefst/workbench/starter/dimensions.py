"""The UniMorph schema's tags by dimension, each in the order in which grammars list them."""

from clausefst.model.tags import Tags


def _tags(text: str) -> Tags:
    return tuple(text.split())


PERSON = _tags("1 2 3 4 0")
NUMBER = _tags("SG DU TRI PAUC GPAUC PL GRPL INVN")
GENDER = (
    *_tags("MASC FEM NEUT"),
    *(f"BANTU{number}" for number in range(1, 24)),
    *(f"NAKH{number}" for number in range(1, 9)),
)
AGREEMENT = (*PERSON, *NUMBER, *_tags("INCL EXCL PRX OBV"), *GENDER, *_tags("ANIM INAN HUM NHUM"))
# Some tables write FRML for FORM.
POLITENESS = _tags("INFM COL FORM FRML POL MPOL ELEV HUMB AVOID LOW HIGH STELEV STSUPR LIT FOREG")

MOOD = _tags(
    "IND REAL SBJV IRR COND POT OPT JUS IMP PURP AUPRP AUNPRP INTEN LKLY ADM OBLIG DEB PERM DED SIM"
)
TENSE = _tags("PRS PST FUT IMMED HOD 1DAY RCT RMT")
ASPECT = _tags("IPFV PFV PRF PROG PROSP ITER HAB STAT DYN TEL ATEL PCT DUR ACH ACCMP SEMEL ACTY")
EVIDENTIALITY = _tags("FH DRCT SEN VISU NVSEN AUD NFH QUOT RPRT HRSY INFER ASSUM")
FEATURES = {
    "tam": (*MOOD, *TENSE, *ASPECT, *EVIDENTIALITY),
    "voice": _tags("ACT MID PASS ANTIP DIR INV AGFOC PFOC LFOC BFOC ACFOC IFOC CFOC"),
    "valency": _tags("IMPRS INTR TR DITR REFL RECP CAUS APPL"),
    "definiteness": _tags("INDF DEF NSPEC SPEC"),
    "politeness": POLITENESS,
    "polarity": _tags("POS NEG"),
    "interrogativity": _tags("DECL INT Q"),
}

CASE = _tags(
    "NOM ACC ERG ABS NOMS DAT BEN PRP GEN REL PRT INS COM VOC COMPV EQTV PRIV PROPR AVR FRML TRANS "
    "BYWAY INTER AT POST IN CIRC ANTE APUD ON ONHR ONVR SUB REM PROXM ESS ALL ABL APPRX TERM LOC"
)
