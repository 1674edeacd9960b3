import pytest

from tests.transfers.sites import Elsewhere


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"


@pytest.fixture
def laptop():
    return Elsewhere()
