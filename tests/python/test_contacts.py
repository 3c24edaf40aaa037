"""What is masked in pages and exports, and what is left alone."""

import polars as pl
import pytest

from agelens.audit import described
from agelens.report.flags_workbook import without_contacts
from agelens.report.highlight import pieces
from agelens.report.quotes import masked_column
from agelens.text.clean import clean_text
from agelens.text.contacts import MASK, masked


@pytest.mark.parametrize(
    "contact",
    [
        *("ann.lee+jobs@mail.example.co.uk", "o'neil@example.com", "ann [at] example [dot] com", "zoë@example.org"),
        *("(212) 555-0147", "212.555.0147", "+1 212 555 0147", "+44 (0)20 7946 0958", "020 7946 0958", "555-0147"),
        *("09171234567", "+91-98765-43210", "0412 345 678", "1-800-555-0199", "0803 123 4567", "01 23 45 67 89"),
        *("0800 2000 3000", "1300 1000 2000", "9876 5432", "09 123 4567", "612 345 678"),
        *("0917\u00a0555\u00a01234", "01\u202f23\u202f45\u202f67\u202f89"),
    ],
)
def test_a_contact_is_masked_at_its_own_length(contact):
    assert masked_column(pl.Series([f"Under 30? Use {contact}."])).item() == f"Under 30? Use {MASK * len(contact)}."


@pytest.mark.parametrize(
    "text",
    [
        *("Age 18-25 (2-3 years)", "Born 1995-2002", "Class of 2023 2024 2025", "Closes 2024-05-31", "31.05.2024"),
        *("Pay 25000-35000", "$120000 - 150000", "12,500,000", "Shifts 0700-1900", "9.00-17.30", "29 CFR 1625.4"),
        *(
            "Requisition 100168951",
            "Minneapolis, MN 55407-1311",
            "Paid @ 12.50 an hour",
            "Sell 500-1000 units",
            "Contact us by 2024-05-31",
        ),
    ],
)
def test_other_figures_stay(text):
    assert masked(text) == text


@pytest.mark.parametrize("address", ["careers@NorthsideHospital.com", "JenniferSmith@x.com", "hr@GoodJob.co.uk"])
def test_cleaning_leaves_an_address_whole_and_so_maskable(address):
    cleaned = clean_text(pl.Series([f"Uses ExcelMust write\u00a0to {address}Ability to lift"])).item()
    assert masked(cleaned) == f"Uses Excel\n\nMust write\u00a0to {MASK * len(address)}\n\nAbility to lift"


def test_a_check_hides_a_contact_in_the_employer():
    assert described.without_contacts({"text": "Cook", "employer": "Ann ann@x.com"})["employer"] == f"Ann {MASK * 9}"


def test_marks_stay_on_their_words():
    assert [piece.text for piece in pieces("a@b.org if young", [(11, 16, "x")])] == [MASK * 7 + " if ", "young"]


def test_a_column_of_bare_telephone_numbers_is_masked_and_one_of_ids_is_not():
    assert without_contacts(pl.Series("phone_number", [2125551234])).to_list() == ["•" * 10]
    assert without_contacts(pl.Series("hotel_id", ["2125551234"])).to_list() == ["2125551234"]
