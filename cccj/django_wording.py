"""Django's own messages that its catalogues lack or get wrong. Named here, they get ours."""

from django.utils.translation import gettext_lazy, ngettext_lazy, pgettext_lazy

SHORT_PASSWORD = ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)
PASSWORD_LENGTH = ngettext_lazy(
    "Your password must contain at least %(min_length)d character.",
    "Your password must contain at least %(min_length)d characters.",
)
LONG_VALUE = ngettext_lazy(
    "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
    "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
)

# In Latvian these are ungrammatical, or call the reader "tu" where we say "jūs".
FORM_MESSAGES = [
    gettext_lazy("Ensure this value is less than or equal to %(limit_value)s."),
    gettext_lazy("Enter the same password as before, for verification."),
    gettext_lazy(
        "Please enter a correct %(username)s and password. "
        "Note that both fields may be case-sensitive."
    ),
    gettext_lazy("Your old password was entered incorrectly. Please enter it again."),
]

# A month as it follows the day's number. Catalan needs "5 de març", but "5 d'abril".
MONTHS_IN_A_DATE = [
    pgettext_lazy("alt. month", "January"),
    pgettext_lazy("alt. month", "February"),
    pgettext_lazy("alt. month", "March"),
    pgettext_lazy("alt. month", "April"),
    pgettext_lazy("alt. month", "May"),
    pgettext_lazy("alt. month", "June"),
    pgettext_lazy("alt. month", "July"),
    pgettext_lazy("alt. month", "August"),
    pgettext_lazy("alt. month", "September"),
    pgettext_lazy("alt. month", "October"),
    pgettext_lazy("alt. month", "November"),
    pgettext_lazy("alt. month", "December"),
]
