# Speaks each line of its input: a language, a rate, a WAV file or nothing, and the text, parted by tabs.
# Any further line cuts the speech off. Double quotes would not survive the command line.
$ErrorActionPreference = 'Stop'
trap { [Console]::Out.WriteLine($_.Exception.Message); exit 1 }
Add-Type -AssemblyName System.Speech
$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer
$usual = $voice.Voice
$installed = @($voice.GetInstalledVoices() | Where-Object Enabled | ForEach-Object VoiceInfo)
$lines = New-Object IO.StreamReader([Console]::OpenStandardInput(), [Text.Encoding]::UTF8)
$next = $lines.ReadLineAsync()
while ($null -ne ($line = $next.Result)) {
    $next = $lines.ReadLineAsync()
    if ($line -eq '') { continue }
    $language, $rate, $wav, $text = $line.Split([char]9)
    $fitting = @(@($usual) + $installed | Where-Object { $_.Culture.TwoLetterISOLanguageName -eq $language })
    $voice.SelectVoice(($fitting + $usual)[0].Name)
    $voice.Rate = [int]$rate
    if ($wav) { $voice.SetOutputToWaveFile($wav) } else { $voice.SetOutputToDefaultAudioDevice() }
    $prompt = $voice.SpeakAsync($text)
    while (-not $prompt.IsCompleted) {
        if ($next.IsCompleted) { $voice.SpeakAsyncCancelAll() }
        Start-Sleep -Milliseconds 10
    }
    $voice.SetOutputToNull()
    [Console]::Out.WriteLine('done')
}
