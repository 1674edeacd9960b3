@echo off
rem Double-click this file to start cccj and open it in the browser.
setlocal
chcp 65001 >nul
title cccj

if defined CCCJ_LANGUAGE goto find
set "locale=none"
for /f "tokens=3" %%L in ('reg query "HKCU\Control Panel\International" /v LocaleName') do set "locale=%%L"
set "CCCJ_LANGUAGE=%locale:~0,2%"

:find
if not exist "%~dp0run.py" goto packed
rem Each is tried, since the Microsoft Store's stand-in for Python exists too, but only fails.
set "python=py -3"
%python% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if "%errorlevel%"=="0" goto run
set "python=python"
%python% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if "%errorlevel%"=="0" goto run

set "lv=Vajadzīgs Python 3.11 vai jaunāks. Instalējiet to no šīs lapas un atveriet šo failu vēlreiz:"
set "ca=Cal Python 3.11 o posterior. Instal·la’l des d’aquesta pàgina i torna a obrir aquest fitxer:"
set "en=Python 3.11 or later is needed. Install it from this page, and open this file again:"
call :say
echo https://www.python.org/downloads/
goto fail

:packed
set "lv=Vispirms izpakojiet visu ZIP failu un tad atveriet šo failu jaunajā mapē."
set "ca=Primer extreu tot el fitxer ZIP, i després obre aquest fitxer a la carpeta nova."
set "en=First extract the whole ZIP file, and then open this file in the new folder."
call :say
goto fail

:run
%python% "%~dp0run.py" --open
if "%errorlevel%"=="0" exit /b 0

:fail
pause
exit /b 1

:say
if not "%CCCJ_LANGUAGE%"=="ca" if not "%CCCJ_LANGUAGE%"=="en" echo %lv%
if not "%CCCJ_LANGUAGE%"=="lv" if not "%CCCJ_LANGUAGE%"=="en" echo %ca%
if not "%CCCJ_LANGUAGE%"=="lv" if not "%CCCJ_LANGUAGE%"=="ca" echo %en%
exit /b 0
