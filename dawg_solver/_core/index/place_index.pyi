from typing import final

@final
class PlaceIndex: ...
