; The installer. make_installer.cmake defines VERSION, FILES, REMOVALS and OUTPUT.

Target amd64-unicode
SetCompressor /SOLID lzma
ManifestDPIAware true
RequestExecutionLevel admin

!include MUI2.nsh
!include Sections.nsh
!include system_path.nsh

!define RECORD Software\Microsoft\Windows\CurrentVersion\Uninstall\Thalweg
!define EDITOR $INSTDIR\bin\thalweg-studio.exe

Name "Thalweg ${VERSION}"
BrandingText " "
OutFile "${OUTPUT}"
InstallDir $PROGRAMFILES64\Thalweg
InstallDirRegKey HKLM ${RECORD} InstallLocation

!define MUI_ICON thalweg.ico
!define MUI_UNICON thalweg.ico
!define MUI_COMPONENTSPAGE_NODESC
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro requireClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Thalweg is running. Save your work and close it, then choose Retry." /SD IDCANCEL IDRETRY`
            Abort "Nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro requireBothClosed folder
    !insertmacro requireClosed "${folder}\bin\thalweg-studio.exe"
    !insertmacro requireClosed "${folder}\bin\thalweg.exe"
!macroend

!macro announceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function removeEarlierVersion
    ReadRegStr $1 HKLM ${RECORD} InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\Uninstall.exe"
        !insertmacro requireBothClosed $1
        ; Told its folder, the uninstaller runs in place and can be waited for, but cannot delete itself.
        ExecWait '"$1\Uninstall.exe" /S _?=$1'
        Delete "$1\Uninstall.exe"
        RMDir $1
    ${EndIf}
FunctionEnd

Section "The editor and the command line"
    SectionIn RO
    SetShellVarContext all
    !insertmacro requireBothClosed $INSTDIR
    Call removeEarlierVersion

    SetOutPath $INSTDIR
    File /r "${FILES}/*"
    WriteUninstaller Uninstall.exe
    CreateShortcut /NoWorkingDir $SMPROGRAMS\Thalweg.lnk "${EDITOR}"

    WriteRegStr HKLM ${RECORD} DisplayName Thalweg
    WriteRegStr HKLM ${RECORD} DisplayVersion ${VERSION}
    WriteRegStr HKLM ${RECORD} DisplayIcon "${EDITOR}"
    WriteRegStr HKLM ${RECORD} InstallLocation $INSTDIR
    WriteRegStr HKLM ${RECORD} UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKLM ${RECORD} IsOnPath 0

    WriteRegStr HKLM Software\Classes\.thalweg "" Thalweg.Project
    WriteRegStr HKLM Software\Classes\Thalweg.Project "" "Thalweg project"
    WriteRegStr HKLM Software\Classes\Thalweg.Project\DefaultIcon "" "${EDITOR}"
    WriteRegStr HKLM Software\Classes\Thalweg.Project\shell\open\command "" '"${EDITOR}" "%1"'
    !insertmacro announceFileTypes
SectionEnd

Section "Add to the PATH, for terminals and add-ons" onPath
    !insertmacro editPath add
    WriteRegDWORD HKLM ${RECORD} IsOnPath 1
SectionEnd

Function .onInit
    ReadRegDWORD $0 HKLM ${RECORD} IsOnPath
    ${If} $0 == 0
        !insertmacro UnselectSection ${onPath}
    ${EndIf}
FunctionEnd

Section Uninstall
    SetShellVarContext all
    !insertmacro requireBothClosed $INSTDIR
    ReadRegDWORD $0 HKLM ${RECORD} IsOnPath
    ${If} $0 == 1
        !insertmacro editPath remove
    ${EndIf}
    DeleteRegKey HKLM Software\Classes\.thalweg
    DeleteRegKey HKLM Software\Classes\Thalweg.Project
    DeleteRegKey HKLM ${RECORD}
    !insertmacro announceFileTypes
    Delete $SMPROGRAMS\Thalweg.lnk
    !include "${REMOVALS}"
    Delete $INSTDIR\Uninstall.exe
    RMDir $INSTDIR
SectionEnd
