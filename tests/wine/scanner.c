// scanner FILE PATTERN: locks FILE as a virus scanner does, and makes the file `locked` to say so.
// It lets go half a second after a file that matches PATTERN appears: a save's temporary file.

#include <windows.h>

int main(int count, char **words) {
    HANDLE file = CreateFileA(words[1], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return 1;
    CloseHandle(CreateFileA("locked", GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL));
    WIN32_FIND_DATAA found;
    while (FindFirstFileA(words[2], &found) == INVALID_HANDLE_VALUE) Sleep(10);
    Sleep(500);
    return 0;
}
