#include "support/test_list.h"

#include <fmt/core.h>

namespace thalweg {

TestList& testList() {
    static TestList tests;
    return tests;
}

int runNamedTest() {
    const QStringList arguments = QCoreApplication::arguments().mid(1);
    const auto test = testList().find(arguments.value(0).toStdString());
    if (test != testList().end()) {
        return test->second(arguments);
    }
    fmt::print(stderr, "Name one of these tests, and then any of QtTest's arguments:\n");
    for (const auto& [name, run] : testList()) {
        fmt::print(stderr, "  {}\n", name);
    }
    return 2;
}

} // namespace thalweg
