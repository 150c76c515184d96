#include "sources/process.h"

#ifdef _WIN32

#include <QtGlobal>

#include <cstdio>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

extern "C" {
// A laptop's drivers run a program on the faster of its two graphics cards if it exports these.
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
// Windows' shells leave wildcards to the program, and this has MinGW's runtime expand them.
int _dowildcard = -1;
}

void thalweg::prepareProcess() {
    // The editor has no console of its own, and prints to the one that started it, if any.
    AttachConsole(ATTACH_PARENT_PROCESS);
    for (FILE* stream : {stdout, stderr}) {
        if (_fileno(stream) < 0 && std::freopen("CONOUT$", "w", stream) == nullptr) {
            std::freopen("NUL", "w", stream);
        }
        _setmode(_fileno(stream), _O_BINARY);
    }
    // QGIS sets these for its own Qt, and its plugin passes them on.
    qunsetenv("QT_PLUGIN_PATH");
    qunsetenv("QT_QPA_PLATFORM_PLUGIN_PATH");
}

#else

void thalweg::prepareProcess() {}

#endif
