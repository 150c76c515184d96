#pragma once

#include <QTest>

#include <filesystem>
#include <functional>
#include <map>

namespace thalweg {

/// Each takes a program's arguments, and gives its exit status.
using TestList = std::map<std::string, std::function<int(const QStringList&)>>;

/// The tests of this program, by the names of their files.
TestList& testList();

/// Runs the test that the application's first argument names, with the rest of its arguments.
int runNamedTest();

template <typename Test>
bool addTest(const std::filesystem::path& file) {
    const auto run = [](const QStringList& arguments) {
        Test test;
        return QTest::qExec(&test, arguments);
    };
    return testList().emplace(file.stem().string(), run).second;
}

} // namespace thalweg

#define THALWEG_TEST(Test) const bool has##Test = thalweg::addTest<Test>(__FILE__);
