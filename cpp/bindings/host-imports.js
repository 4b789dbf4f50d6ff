// Tells the linker what host.cpp imports. `instantiate` in js/src/engine/modules.ts puts the real functions in their place.
/* global addToLibrary */
addToLibrary({ propertiesOf: () => 0, transform: () => -1, takeResult: () => {} });
