from .inputs import EarlierSources as EarlierSources
from .inputs import Frame as Frame
from .inputs import MappingNeeded as MappingNeeded
from .reading import examine as examine
from .reading import read as read
from .reading import readings_of as readings_of
