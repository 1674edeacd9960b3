"""Remakes the files beside it with LibreOffice: `python make.py`. It needs `soffice`."""

import shutil
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path

from openpyxl import Workbook

HERE = Path(__file__).parent
# Headings, two names, and LibreOffice's number for the Windows code page.
LOCALES = {
    "lv-LV": (["Vārds", "Samaksāts", "Datums", "Ieradies"], ["Līga Ķēniņa", "Ģirts Buļs"], 39),
    "ca-ES": (["Nom", "Pagat", "Data", "Arribada"], ["Marcel·lí Font", "Lluïsa Puig"], 1),
    "ru-RU": (["Имя", "Оплачено", "Дата", "Пришёл"], ["Иван Петров", "Ольга Смирнова"], 34),
}
SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale">
<value>{}</value></prop></item></oor:items>"""


def make(locale, folder):
    headings, (first, second), code_page = LOCALES[locale]
    book = Workbook()
    sheet = book.active
    sheet.append(headings)
    sheet.append([first, 1.5, datetime(2026, 11, 23, 18, 30), True])  # noqa: DTZ001
    sheet.append([second, "=B2+0.5", datetime(2026, 12, 1, 9, 5), False])  # noqa: DTZ001
    sheet.append([None, "=SUM(B2:B3)"])
    for row in (2, 3):  # The built-in formats, which follow the locale.
        sheet.cell(row, 2).number_format = "0.00"
        sheet.cell(row, 3).number_format = "m/d/yy h:mm"
    book.save(source := folder / f"{locale}.xlsx")
    (folder / "user").mkdir()
    (folder / "user" / "registrymodifications.xcu").write_text(SETTINGS.format(locale))
    for form in ("ods", "xls", "xlsx", f"csv:Text - txt - csv (StarCalc):59,34,{code_page}"):
        profile = f"-env:UserInstallation={folder.as_uri()}"
        options = ["--headless", "--convert-to", form, "--outdir", HERE]
        subprocess.run([shutil.which("soffice"), profile, *options, source], check=True)


if __name__ == "__main__":
    for each in LOCALES:
        with tempfile.TemporaryDirectory() as scratch:
            make(each, Path(scratch))
