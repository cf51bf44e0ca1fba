"""Hands tabs on from test to test. A new tab starts a new process, which doubles the cost of a visit."""

# What these do to a tab outlasts its page.
LASTING = ("add_init_script", "emulate_media", "expose_function", "route", "route_web_socket")
# The page would store its work again as it closes.
FORGET = "() => { sessionStorage.clear(); localStorage.clear(); Storage.prototype.setItem = () => {} }"


class Tabs:
    """The tabs of one browser context, for visits to one server."""

    def __init__(self, context, url):
        self.context, self.url = context, url
        self._spare, self._altered = [], set()
        self._note_calls(context, "new_cdp_session", lambda page: page)

    def _note_calls(self, owner, name, tab_of):
        method = getattr(owner, name)

        def noted(*given, **options):
            self._altered.add(tab_of(*given))
            return method(*given, **options)

        setattr(owner, name, noted)

    def take(self):
        if self._spare:
            return self._spare.pop()
        page = self.context.new_page()
        for name in LASTING:
            self._note_calls(page, name, lambda *_: page)
        return page

    def give_back(self, page):
        if page.is_closed() or not page.url.startswith(self.url):
            return
        page.mouse.up()
        # Even from a tab that is not used again, since all of them share the local storage.
        page.evaluate(FORGET)
        if page in self._altered:
            return
        page.goto("about:blank")
        page.mouse.move(0, 0)
        self._spare.append(page)

    def close_the_rest(self):
        for page in self.context.pages:
            if page not in self._spare:
                page.close()
