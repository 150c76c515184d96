; Edits the PATH of all users. NSIS cuts its own strings at 1,023 letters, so the PATH stays in a buffer.

!define PATH_VALUE 'p -2147483646, w "SYSTEM\CurrentControlSet\Control\Session Manager\Environment", w "Path"'
!define PATH_BYTES 131072
!define ANY_STRING_UNEXPANDED 0x10000006
!define EXPANDING_STRING 2

; $0 is the buffer, in which a semicolon follows every folder. $4 is the folder to cut.
!macro cutFolder
    StrCpy $2 ";$4;"
    System::Call 'shlwapi::StrStrIW(p r0, w r2) p .r1'
    ${If} $1 P<> 0
        StrLen $2 ";$4"
        IntOp $2 $2 * 2
        IntPtrOp $2 $1 + $2
        System::Call 'kernel32::lstrlenW(p r2) i .r3'
        IntOp $3 $3 + 1
        IntOp $3 $3 * 2
        System::Call 'kernel32::RtlMoveMemory(p r1, p r2, p r3)'
    ${EndIf}
!macroend

; Writes the buffer, but for its last semicolon.
!macro writePath
    System::Call 'kernel32::lstrlenW(p r0) i .r1'
    IntOp $1 $1 * 2
    IntPtrOp $2 $0 + $1
    IntPtrOp $2 $2 - 2
    System::Call '*$2(&i2 0)'
    System::Call 'advapi32::RegSetKeyValueW(${PATH_VALUE}, i ${EXPANDING_STRING}, p r0, i r1)'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

; The action is `add` or `remove`. A PATH that cannot be read whole is left alone.
!macro editPath action
    StrCpy $4 "$INSTDIR\bin"
    IntOp $0 ${PATH_BYTES} * 2
    System::Alloc $0
    Pop $0
    System::Call 'advapi32::RegGetValueW(${PATH_VALUE}, i ${ANY_STRING_UNEXPANDED}, p 0, p r0, *i ${PATH_BYTES}) i .r1'
    ${If} $1 == 0
        System::Call 'kernel32::lstrcatW(p r0, w ";")'
        !insertmacro cutFolder
        !if ${action} == add
            System::Call 'kernel32::lstrcatW(p r0, w r4)'
            System::Call 'kernel32::lstrcatW(p r0, w ";")'
        !endif
        !insertmacro writePath
    ${EndIf}
    System::Free $0
!macroend
