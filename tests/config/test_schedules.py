import pytest
from pydantic import ValidationError

from routesapp.config import reading
from routesapp.config.sources.cron import CronSourceSpec


def cron(schedule, **keys):
    return CronSourceSpec(name="tick", schedule=schedule, **keys)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("@daily", "0 0 * * *"),
        (" @Hourly\n", "0 * * * *"),
        ("@weekly", "0 0 * * 0"),
        ("@annually", "0 0 1 1 *"),
        ("0\t9  * * Monday-Friday", "0 9 * * Mon-Fri"),
        ("0 9 1 January,june,SEPT tues,thurs", "0 9 1 Jan,jun,SEP tue,thu"),
        ("0 9, 17 * * 1\u20135", "0 9,17 * * 1-5"),
        ("0 9 * * MON-SUN", "0 9 * * MON-SAT,SUN"),
        ("0 9 * * 5-1", "0 9 * * 5-SAT,SUN-1"),
        ("0 9 ? * MON", "0 9 * * MON"),
        ("0 0 9 ? * FRI#2", "0 0 9 * * FRI#2"),
        ("*/10 * * * * *", "*/10 * * * * *"),
        ("0 0 9 * * 1-5/2,6", "0 0 9 * * 1-5/2,6"),
    ],
)
def test_a_schedule_is_read_as_people_write_it(written, meant):
    assert (cron(written).expression, cron(written).schedule) == (meant, written)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("@reboot", "use one of @yearly"),
        ("@every 5m", "give minute, hour"),
        ("0 9 * *", "wrong number of fields"),
        ("0 9 * * * /usr/bin/backup", "such as a command"),
        ("0 9 * * * backup", "such as a command"),
        ("0 0 9 * * ? 2027", "such as a command or year"),
        ("0 9 * * ? *", "ends with a year"),
        ("0 0 9 ? * 2", "Sunday in Quartz"),
        ("TZ=Mars/Base 0 9 * * *", "unknown time zone"),
    ],
)
def test_what_is_not_plain_is_refused_with_the_cause(written, cause):
    with pytest.raises(ValidationError, match=cause):
        cron(written)


def test_a_schedule_may_name_its_time_zone():
    spec = cron("CRON_TZ=Asia/Tokyo @daily")
    assert (spec.expression, spec.timezone) == ("0 0 * * *", "Asia/Tokyo")
    with pytest.raises(ValidationError, match="different time zones"):
        cron("CRON_TZ=Asia/Tokyo @daily", timezone="UTC")


def test_a_nickname_without_quotes_is_told_to_have_them():
    assert reading.quoting_hint("schedule: @daily\n", 1).endswith('write "@daily"')
