"""The words that mail programs put around a quote, in their usual languages."""

WROTE = (
    "wrote|writes|schrieb|schreibt|geschrieben|écrit|escribió|escribiu|escriure|escreveu|scritto|scrisse|schreef"
    r"|geschreven|skrev|skreiv|skrifaði|kirjoitti|kirjutas|napisał(?:\(a\)|a)?|pisze|napsal(?:\(a\)|a)?|napísal(?:\(a\)|a)?"
    r"|napisao|írta|scris|yazdı|menulis|viết|rašė|rakstīja|έγραψε|(?:на)?писал(?:\(а\)|а)?|написав(?:\(ла\))?|пишет|пише"
    "|написа|כתב|كتب|نوشت|เขียนว่า|写道|寫道|書きました|のメール|のメッセージ|작성"
)

BANNER = (
    "original (?:message|e?-?mail|appointment)|(?:begin |start of )?forwarded (?:message|e?-?mail|by)|reply message"
    "|replied message|ursprüngliche nachricht|original-?nachricht|(?:anfang der )?weitergeleiteten? nachricht"
    "|(?:message|e?-?mail) (?:d['’]origine|original|initial)|(?:début du )?message (?:transféré|réexpédié)"
    "|(?:inicio del )?mensaje (?:original|reenviado)|mensagem (?:original|encaminhada)"
    "|(?:inizio )?messaggio (?:originale|inoltrato)|(?:oorspronkelijk|origineel|(?:begin )?doorgestuurd) bericht"
    "|(?:ursprungligt |original|vidarebefordrat )meddelande|(?:oprindelig|videresendt) meddelelse"
    "|(?:opprinnelig|videresendt) melding|(?:alkuperäinen|välitetty) viesti|wiadomość (?:oryginalna|przekazana)"
    "|oryginalna wiadomość|původní (?:zpráva|e-mail)|eredeti üzenet|(?:orijinal mesaj|özgün ileti)|αρχικό μήνυμα"
    "|(?:исходное|пересылаемое|пересланное) сообщение"
    "|原始邮件|原始郵件|原邮件|转发的?邮件|元のメッセージ|転送メッセージ"
    "|원본 (?:메일|메시지)"
)

_FROM = (
    "da|dari|de|de la|expéditeur|feladó|fra|from|frá|från|gönderen|kimden|lähettäjä|"
    "mittente|nadawca|nuo|od|saatja|sender|từ|van|von|από|від|від кого|от|от кого|"
    "отправитель|מאת|از|من|จาก|发件人|寄件人|寄件者|差出人|送信者|보낸 사람|보낸사람"
)
_SUBJECT = (
    "aihe|assunto|asunto|betreff|emne|konu|objet|oggetto|onderwerp|predmet|předmět|subiect|"
    "subj|subject|sujet|temat|tárgy|ämne|θέμα|тема|נושא|الموضوع|เรื่อง|主旨|主题|件名|제목"
)
_OTHERS = (
    "a|aan|an|bcc|cc|data|date|dato|datum|do|enviada|enviada em|enviado|enviado el|envoyé|"
    "fecha|gesendet|inviato|para|pour|reply to|reply-to|sendt|sent|skickat|til|till|to|verzonden|"
    "wysłano|à|дата|кому|отправлено|发送时间|宛先|收件人|日期|送信日時"
)

FROM = frozenset(_FROM.split("|"))
SUBJECT = frozenset(_SUBJECT.split("|"))
FIELDS = FROM | SUBJECT | frozenset(_OTHERS.split("|"))
