import yaml


def label(page, route):
    return page.locator(f'.label[data-route="{route}"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(site, name):
    return yaml.safe_load((site.root / f"routes.d/{name}.yaml").read_text())


def rest_on(control):
    """Put the pointer on a control. What it gives clicks that spot, whatever is there by then."""
    control.hover()
    mouse = control.page.mouse
    return lambda: (mouse.down(), mouse.up())


def double_click(control, between=lambda: None):
    """As a person's: the page has time to change between its halves."""
    control.click()
    between()
    control.page.mouse.down(click_count=2)
    control.page.mouse.up(click_count=2)
