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
    "|(?:исходное|пересылаемое|пересланное) сообщение|原始邮件|原始郵件|原邮件|转发的?邮件|元のメッセージ|転送メッセージ"
    "|원본 (?:메일|메시지)"
)

FROM = frozenset(
    [
        "from",
        "sender",
        "von",
        "de",
        "da",
        "van",
        "fra",
        "från",
        "frá",
        "od",
        "lähettäjä",
        "feladó",
        "kimden",
        "gönderen",
        "de la",
        "expéditeur",
        "mittente",
        "nadawca",
        "dari",
        "từ",
        "saatja",
        "nuo",
        "от",
        "от кого",
        "отправитель",
        "від",
        "від кого",
        "από",
        "מאת",
        "من",
        "از",
        "จาก",
        "发件人",
        "寄件者",
        "寄件人",
        "差出人",
        "送信者",
        "보낸 사람",
        "보낸사람",
    ]
)
SUBJECT = frozenset(
    [
        "subject",
        "subj",
        "betreff",
        "objet",
        "sujet",
        "asunto",
        "assunto",
        "oggetto",
        "onderwerp",
        "emne",
        "ämne",
        "aihe",
        "temat",
        "předmět",
        "predmet",
        "tárgy",
        "konu",
        "subiect",
        "тема",
        "θέμα",
        "נושא",
        "الموضوع",
        "เรื่อง",
        "主题",
        "主旨",
        "件名",
        "제목",
    ]
)
FIELDS = (
    FROM
    | SUBJECT
    | frozenset(
        [
            "to",
            "cc",
            "bcc",
            "reply-to",
            "reply to",
            "date",
            "sent",
            "an",
            "gesendet",
            "datum",
            "à",
            "a",
            "pour",
            "envoyé",
            "para",
            "enviado",
            "enviado el",
            "enviada",
            "enviada em",
            "fecha",
            "data",
            "inviato",
            "aan",
            "verzonden",
            "til",
            "till",
            "sendt",
            "skickat",
            "dato",
            "do",
            "wysłano",
            "кому",
            "отправлено",
            "дата",
            "收件人",
            "发送时间",
            "日期",
            "宛先",
            "送信日時",
        ]
    )
)
