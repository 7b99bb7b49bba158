"""The words that mail programs put around a quote, in their usual languages."""

WROTE = (
    "wrote|writes|schrieb|schreibt|geschrieben|écrit|escribió|escribiu|escriure|escreveu|scritto|scrisse|schreef"
    r"|geschreven|skrev|skreiv|skrifaði|kirjoitti|kirjutas|napisał(?:\(a\)|a)?|pisze|napsal(?:\(a\)|a)?|napísal(?:\(a\)|a)?"
    r"|napisao|írta|scris|yazdı|menulis|viết|rašė|rakstīja|έγραψε|(?:на)?писал(?:\(а\)|а)?|написав(?:\(ла\))?|пишет|пише"
    "|написа|כתב|كتب|نوشت|เขียนว่า|写道|寫道|書きました|のメール|のメッセージ|작성|编写|撰写"
    "|schrieben|schriebst|écrivait|napisal|zapisal|idatzi zuen|ysgrifennodd|skribis|shkroi|писали|написао"
)

QUOTING = "Quoting|Zitat von|Selon|Citando|Citeren|Cytowanie|Siterer|Citerar|Lainaus|Cituji|Thus spake|Цитирую"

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
    "|원본 (?:메일|메시지)|回复的原邮件|izvorna poruka|izvirno sporočilo|mesaj original|missatge original"
    "|pôvodná správa|pesan asli|оригинално (?:писмо|съобщение)|вихідне повідомлення|הודעה מקורית|الرسالة الأصلية"
    "|(?:previous|quoted) message|reply separator|(?:please )?(?:type |write )?(?:your )?reply above this line"
)

_FROM = (
    "posted by|"
    "absender|afsender|afzender|avsender|avsändare|da|dari|daripada|de|de la|expéditeur|feladó|fra|from|frá|frå|"
    "från|gönderen|kimden|lähettäjä|mittente|nadawca|người gửi|no|nork|nuo|od|odesílatel|odosielateľ|pošiljalac|"
    "pošiljatelj|remetente|remitente|saatja|sendandi|sender|từ|van|von|šalje|από|від|від кого|од|от|от кого|"
    "отправитель|מאת|از|من|प्रेषक|จาก|发件人|寄件人|寄件者|差出人|送信者|보낸 사람|보낸사람"
)
_SUBJECT = (
    "aihe|assumpte|assunto|asunto|betreff|chủ đề|efni|emne|konu|naslov|objet|ogg|oggetto|onderwerp|perihal|predmet|"
    "předmět|subiect|subj|subject|subjek|sujet|teema|tema|temat|thema|tárgy|tēma|zadeva|ämne|θέμα|относно|тема|נושא|"
    "الموضوع|موضوع|विषय|เรื่อง|主旨|主題|主题|件名|제목"
)
_OTHERS = (
    "a|aan|adressaat|an|bcc|cc|címzett|către|data|date|dato|datum|dikirim|do|dátum|elküldve|enviada|enviada em|"
    "enviado|enviado el|envoyé|fecha|gesendet|gönderildi|inviato|išsiųsta|kam|kepada|kime|komu|lähetetty|nosūtīts|"
    "odesláno|odoslané|para|poslano|pour|prima|päivämäärä|reply to|reply-to|saadetud|sendt|sent|skickat|tarih|til|"
    "till|to|trimis|vastaanottaja|verzonden|wysłano|à|ημερομηνία|προς|στάλθηκε|дата|до|изпратено|кому|надіслано|"
    "отправлено|אל|נשלח|إلى|تم الإرسال|发送时间|宛先|寄件日期|收件人|收件者|日期|时间|送信日時|받는 사람|보낸 날짜"
)

FROM = frozenset(_FROM.split("|"))
SUBJECT = frozenset(_SUBJECT.split("|"))
FIELDS = FROM | SUBJECT | frozenset(_OTHERS.split("|"))
