#include "studio/editor.h"

int main(int count, char** words) {
    return thalweg::runStudioTest(count, words, thalweg::runNamedTest);
}
